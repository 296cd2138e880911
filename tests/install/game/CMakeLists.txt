cmake_minimum_required(VERSION 3.16)
project(game C)

find_package(deem REQUIRED)
add_executable(shooter shooter.c)
target_link_libraries(shooter PRIVATE deem::deem)

if(TARGET deem::studio)
  add_executable(studio studio.c)
  target_link_libraries(studio PRIVATE deem::studio)
endif()

if(TARGET deem::navigation)
  add_executable(navigation navigation.c)
  target_link_libraries(navigation PRIVATE deem::navigation)
endif()
