project('game', 'c')

executable('shooter', 'shooter.c', dependencies: dependency('deem'))
