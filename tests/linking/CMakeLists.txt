# The parley command must build without the daemon and its HTTP library.

# Sets RESULT to the libraries that TARGET links, directly or through others.
function(linked_libraries target result)
  get_property(direct TARGET ${target} PROPERTY LINK_LIBRARIES)
  set(all ${direct})
  foreach(library ${direct})
    if(TARGET ${library})
      linked_libraries(${library} indirect)
      list(APPEND all ${indirect})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES all)
  set(${result} ${all} PARENT_SCOPE)
endfunction()

linked_libraries(parley libraries)
add_test(NAME linking.parley_leaves_out_the_daemon COMMAND ${CMAKE_COMMAND} -E echo ${libraries})
set_tests_properties(linking.parley_leaves_out_the_daemon PROPERTIES
  PASS_REGULAR_EXPRESSION "parley_check"
  FAIL_REGULAR_EXPRESSION "parley_daemon;microhttpd")

# This fails if either is renamed, which would leave the test above with nothing to find.
linked_libraries(parleyd libraries)
add_test(NAME linking.parleyd_has_the_daemon COMMAND ${CMAKE_COMMAND} -E echo ${libraries})
set_tests_properties(linking.parleyd_has_the_daemon PROPERTIES
  PASS_REGULAR_EXPRESSION "parley_daemon.*microhttpd")
