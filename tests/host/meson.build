test_programs += {'host': files('phrase_test.c', 'test_test.c')}
test_programs += {'watcher': files('watcher_test.c')}
