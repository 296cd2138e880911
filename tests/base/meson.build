test_programs += {'base': files('number_test.c')}
