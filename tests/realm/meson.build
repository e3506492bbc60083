test('realm', executable('test_realm', files('realm.c'), dependencies: suite_dep), timeout: 0)
