execute_process(COMMAND ${Python3_EXECUTABLE} -c "import pytest" RESULT_VARIABLE no_pytest ERROR_QUIET)
if(no_pytest)
  add_test(NAME dev-tests COMMAND ${CMAKE_COMMAND} -E echo "pytest is not installed for ${Python3_EXECUTABLE}")
  set_tests_properties(dev-tests PROPERTIES SKIP_REGULAR_EXPRESSION "not installed")
else()
  add_test(NAME dev-tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND ${Python3_EXECUTABLE} -m pytest -q tools --junitxml ${PROJECT_BINARY_DIR}/test-results/dev-tests.xml)
endif()
