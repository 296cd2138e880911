test_programs += {'host': files('origin_test.c', 'phrase_test.c', 'test_test.c')}
test_programs += {'watcher': files('watcher_test.c')}
