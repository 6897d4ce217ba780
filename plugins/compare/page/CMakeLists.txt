# The page's files, as string literals. The scripts share one scope, and run in this order.
set(scripts dom format model heading ratios distributions why code case results pipeline method main)
list(TRANSFORM scripts REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/scripts/\\0.js")
set(skeleton ${CMAKE_CURRENT_SOURCE_DIR}/page.html)
set(style ${CMAKE_CURRENT_SOURCE_DIR}/page.css)
set(assets ${CMAKE_CURRENT_BINARY_DIR}/assets.inc)
add_custom_command(OUTPUT ${assets} VERBATIM
  COMMAND ${CMAKE_COMMAND} -Doutput=${assets} -Dskeleton=${skeleton} -Dstyle=${style} "-Dscript=${scripts}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${skeleton} ${style} ${scripts})

oxide_add_library(oxide-report-page SOURCES src/report_page.cpp ${assets} LINK oxide-report)
target_include_directories(oxide-report-page PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(OXIDE_TESTS)
  add_test(NAME report-page COMMAND ${Python3_EXECUTABLE} -B -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/tests
           -o pythonpath=${CMAKE_CURRENT_SOURCE_DIR}/tools --junitxml ${PROJECT_BINARY_DIR}/test-results/report-page.xml)
  set_tests_properties(report-page PROPERTIES ENVIRONMENT OXIDE_PIPELINE=${PROJECT_BINARY_DIR}/bin/oxide-pipeline)
endif()
