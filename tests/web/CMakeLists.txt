parley_python_tests(web.routes test_routes.py LABELS threads)
parley_python_tests(web.browser test_browser.py)
parley_python_tests(web.metrics test_metrics.py ENVIRONMENT PROMETHEUS_BIN=${PROJECT_BINARY_DIR}/prometheus/usr/bin)
parley_python_tests(web.alerts test_alerts.py ENVIRONMENT PROMETHEUS_BIN=${PROJECT_BINARY_DIR}/prometheus/usr/bin)
