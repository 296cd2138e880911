cmake_minimum_required(VERSION 3.16)
project(game C)

find_package(deem REQUIRED)
add_executable(shooter shooter.c)
target_link_libraries(shooter PRIVATE deem::deem)
