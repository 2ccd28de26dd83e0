parley_tests(cycle parley_pool)

# Small forms of the benchmark's hard pools, for hard_pools_test.cpp.
set(hard_pools
  gpu gpu,ownreq full,cheapest,ownreq full,cheapest,dominant full,pslot pslot,gpu groups,regroup,rr1 limitexpr
  full,reserve reserve,ownreq spreadhard static,spread,prio sitesjob,lastmatch,regexpjob
  full,pslot,limitexpr full,pslot,reserve pslot,spreadhard
  static,cheapest,spreadhard,limitexpr cheapest,reserve,spreadhard,limitexpr)
set(folder ${CMAKE_CURRENT_BINARY_DIR}/hard-pools)
set(tools ${PROJECT_SOURCE_DIR}/tests/tools)
foreach(features ${hard_pools})
  add_custom_command(OUTPUT ${folder}/${features}/jobs.ads
    COMMAND ${tools}/make-hard-pool small,${features} ${folder}/${features} --slots 130
    DEPENDS ${tools}/make-hard-pool ${tools}/lib/hard_pool.py ${tools}/lib/invented_ads.py)
  target_sources(cycle_tests PRIVATE ${folder}/${features}/jobs.ads)
endforeach()
list(JOIN hard_pools " " names)
target_compile_definitions(cycle_tests PRIVATE PARLEY_HARD_POOLS="${names}" PARLEY_HARD_POOL_FOLDER="${folder}")
