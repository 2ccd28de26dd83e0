# parleyd in real HTCondor pools. Every test starts a pool of its own, so any of them may run at once.
set(launcher ${CMAKE_CURRENT_SOURCE_DIR}/with-htcondor)
set(properties TIMEOUT 600 SKIP_RETURN_CODE 77)

# In these subjects, commands, reloads and HTTP requests arrive while cycles run. They get the label that
# `./dev sanitize thread` runs.
set(concurrent_subjects accounts administration daemon_core master outages status_page userprio why)
function(labels_for subject)
  set(labels live)
  if(subject IN_LIST concurrent_subjects)
    list(APPEND labels threads)
  endif()
  if(subject STREQUAL status_page)
    list(APPEND labels browser)
  endif()
  return(PROPAGATE labels)
endfunction()

foreach(subject open quota userprio fs restart idtokens denied master)
  labels_for(${subject})
  add_test(NAME live.check-pool.${subject}
    COMMAND ${launcher} python3 -B ${PROJECT_SOURCE_DIR}/tests/tools/check-pool $<TARGET_FILE:parleyd> ${subject})
  set_tests_properties(live.check-pool.${subject} PROPERTIES LABELS "${labels}" ${properties})
endforeach()

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(file ${files})
  string(REGEX REPLACE "^test_(.*)[.]py$" "\\1" subject ${file})
  labels_for(${subject})
  parley_python_tests(live.${subject} ${file} LAUNCHER ${launcher} LABELS ${labels} PROPERTIES ${properties})
endforeach()
# It takes as long as all the others together, so it starts first.
set_tests_properties(live.grants.hard_quotas_hold_through_three_minutes_of_short_jobs PROPERTIES COST 180)
