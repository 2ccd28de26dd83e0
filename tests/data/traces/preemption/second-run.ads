AcctGroup = "chem"
ClusterId = 22
CompletionDate = 1798865245
JobStartDate = 1798865153
ProcId = 11
QDate = 1798864475

AcctGroup = "astro"
ClusterId = 24
CompletionDate = 1798865244
JobStartDate = 1798865161
ProcId = 14
QDate = 1798864492

AcctGroup = "astro"
ClusterId = 24
CompletionDate = 1798865244
JobStartDate = 1798865161
ProcId = 9
QDate = 1798864492

AcctGroup = "astro"
ClusterId = 24
CompletionDate = 1798865244
JobStartDate = 1798865161
ProcId = 15
QDate = 1798864492

AcctGroup = "astro"
ClusterId = 24
CompletionDate = 1798865244
JobStartDate = 1798865161
ProcId = 13
QDate = 1798864492

AcctGroup = "astro"
ClusterId = 24
CompletionDate = 1798865244
JobStartDate = 1798865161
ProcId = 11
QDate = 1798864492

AcctGroup = "astro"
ClusterId = 24
CompletionDate = 1798865244
JobStartDate = 1798865161
ProcId = 12
QDate = 1798864492

AcctGroup = "astro"
ClusterId = 24
CompletionDate = 1798865244
JobStartDate = 1798865161
ProcId = 10
QDate = 1798864492

AcctGroup = "chem"
ClusterId = 22
CompletionDate = 1798865242
JobStartDate = 1798865151
ProcId = 10
QDate = 1798864475

AcctGroup = "chem"
ClusterId = 22
CompletionDate = 1798865239
JobStartDate = 1798865147
ProcId = 9
QDate = 1798864475

AcctGroup = "astro"
ClusterId = 24
CompletionDate = 1798865233
JobStartDate = 1798865150
ProcId = 8
QDate = 1798864492

AcctGroup = "chem"
ClusterId = 22
CompletionDate = 1798865222
JobStartDate = 1798865131
ProcId = 8
QDate = 1798864475

AcctGroup = "chem"
ClusterId = 22
CompletionDate = 1798865222
JobStartDate = 1798865131
ProcId = 7
QDate = 1798864475

AcctGroup = "chem"
ClusterId = 22
CompletionDate = 1798865213
JobStartDate = 1798865122
ProcId = 6
QDate = 1798864475

AcctGroup = "chem"
ClusterId = 22
CompletionDate = 1798865212
JobStartDate = 1798865121
ProcId = 5
QDate = 1798864475

AcctGroup = "chem"
ClusterId = 22
CompletionDate = 1798865202
JobStartDate = 1798865111
ProcId = 4
QDate = 1798864475

AcctGroup = "chem"
ClusterId = 22
CompletionDate = 1798865202
JobStartDate = 1798865111
ProcId = 3
QDate = 1798864475

AcctGroup = "astro"
ClusterId = 24
CompletionDate = 1798865195
JobStartDate = 1798865113
ProcId = 7
QDate = 1798864492

AcctGroup = "astro"
ClusterId = 24
CompletionDate = 1798865195
JobStartDate = 1798865113
ProcId = 6
QDate = 1798864492

AcctGroup = "astro"
ClusterId = 24
CompletionDate = 1798865194
JobStartDate = 1798865112
ProcId = 5
QDate = 1798864492

AcctGroup = "chem"
ClusterId = 22
CompletionDate = 1798865194
JobStartDate = 1798865102
ProcId = 2
QDate = 1798864475

AcctGroup = "astro"
ClusterId = 24
CompletionDate = 1798865193
JobStartDate = 1798865110
ProcId = 4
QDate = 1798864492

AcctGroup = "astro"
ClusterId = 24
CompletionDate = 1798865192
JobStartDate = 1798865109
ProcId = 2
QDate = 1798864492

AcctGroup = "astro"
ClusterId = 24
CompletionDate = 1798865192
JobStartDate = 1798865109
ProcId = 3
QDate = 1798864492

AcctGroup = "astro"
ClusterId = 24
CompletionDate = 1798865191
JobStartDate = 1798865109
ProcId = 1
QDate = 1798864492

AcctGroup = "astro"
ClusterId = 24
CompletionDate = 1798865191
JobStartDate = 1798865109
ProcId = 0
QDate = 1798864492

AcctGroup = "chem"
ClusterId = 22
CompletionDate = 1798865190
JobStartDate = 1798865099
ProcId = 1
QDate = 1798864475

AcctGroup = "chem"
ClusterId = 22
CompletionDate = 1798865187
JobStartDate = 1798865096
ProcId = 0
QDate = 1798864475

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798865178
JobStartDate = 1798865103
ProcId = 15
QDate = 1798864485

AcctGroup = "bio"
ClusterId = 20
CompletionDate = 1798865173
JobStartDate = 1798865106
ProcId = 13
QDate = 1798864468

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798865162
JobStartDate = 1798865088
ProcId = 14
QDate = 1798864485

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798865162
JobStartDate = 1798865088
ProcId = 13
QDate = 1798864485

AcctGroup = "bio"
ClusterId = 20
CompletionDate = 1798865159
JobStartDate = 1798865093
ProcId = 12
QDate = 1798864468

AcctGroup = "bio"
ClusterId = 20
CompletionDate = 1798865159
JobStartDate = 1798865093
ProcId = 11
QDate = 1798864468

AcctGroup = "bio"
ClusterId = 20
CompletionDate = 1798865158
JobStartDate = 1798865092
ProcId = 10
QDate = 1798864468

AcctGroup = "bio"
ClusterId = 20
CompletionDate = 1798865156
JobStartDate = 1798865090
ProcId = 9
QDate = 1798864468

AcctGroup = "chem"
ClusterId = 15
CompletionDate = 1798865154
JobStartDate = 1798865094
ProcId = 11
QDate = 1798864441

AcctGroup = "chem"
ClusterId = 15
CompletionDate = 1798865153
JobStartDate = 1798865094
ProcId = 10
QDate = 1798864441

AcctGroup = "chem"
ClusterId = 15
CompletionDate = 1798865153
JobStartDate = 1798865094
ProcId = 9
QDate = 1798864441

AcctGroup = "chem"
ClusterId = 15
CompletionDate = 1798865153
JobStartDate = 1798865093
ProcId = 8
QDate = 1798864441

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798865150
JobStartDate = 1798865076
ProcId = 12
QDate = 1798864485

AcctGroup = "chem"
ClusterId = 15
CompletionDate = 1798865147
JobStartDate = 1798865088
ProcId = 7
QDate = 1798864441

AcctGroup = "bio"
ClusterId = 20
CompletionDate = 1798865141
JobStartDate = 1798865074
ProcId = 8
QDate = 1798864468

AcctGroup = "bio"
ClusterId = 20
CompletionDate = 1798865124
JobStartDate = 1798865058
ProcId = 7
QDate = 1798864468

AcctGroup = "bio"
ClusterId = 20
CompletionDate = 1798865124
JobStartDate = 1798865057
ProcId = 6
QDate = 1798864468

AcctGroup = "chem"
ClusterId = 15
CompletionDate = 1798865122
JobStartDate = 1798865062
ProcId = 6
QDate = 1798864441

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798865113
JobStartDate = 1798865039
ProcId = 11
QDate = 1798864485

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798865113
JobStartDate = 1798865039
ProcId = 10
QDate = 1798864485

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798865112
JobStartDate = 1798865038
ProcId = 9
QDate = 1798864485

AcctGroup = "bio"
ClusterId = 20
CompletionDate = 1798865112
JobStartDate = 1798865045
ProcId = 5
QDate = 1798864468

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798865110
JobStartDate = 1798865036
ProcId = 8
QDate = 1798864485

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798865109
JobStartDate = 1798865035
ProcId = 7
QDate = 1798864485

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798865109
JobStartDate = 1798865035
ProcId = 6
QDate = 1798864485

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798865109
JobStartDate = 1798865034
ProcId = 5
QDate = 1798864485

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798865109
JobStartDate = 1798865034
ProcId = 4
QDate = 1798864485

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798865107
JobStartDate = 1798865008
ProcId = 13
QDate = 1798864447

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798865107
JobStartDate = 1798865008
ProcId = 12
QDate = 1798864447

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798865106
JobStartDate = 1798865007
ProcId = 11
QDate = 1798864447

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798865103
JobStartDate = 1798865029
ProcId = 3
QDate = 1798864485

AcctGroup = "chem"
ClusterId = 15
CompletionDate = 1798865102
JobStartDate = 1798865042
ProcId = 5
QDate = 1798864441

AcctGroup = "chem"
ClusterId = 14
CompletionDate = 1798865099
JobStartDate = 1798865025
ProcId = 11
QDate = 1798864408

AcctGroup = "chem"
ClusterId = 15
CompletionDate = 1798865096
JobStartDate = 1798865036
ProcId = 4
QDate = 1798864441

AcctGroup = "chem"
ClusterId = 15
CompletionDate = 1798865094
JobStartDate = 1798865035
ProcId = 3
QDate = 1798864441

AcctGroup = "chem"
ClusterId = 15
CompletionDate = 1798865094
JobStartDate = 1798865035
ProcId = 2
QDate = 1798864441

AcctGroup = "chem"
ClusterId = 15
CompletionDate = 1798865094
JobStartDate = 1798865034
ProcId = 1
QDate = 1798864441

AcctGroup = "chem"
ClusterId = 15
CompletionDate = 1798865093
JobStartDate = 1798865033
ProcId = 0
QDate = 1798864441

AcctGroup = "bio"
ClusterId = 20
CompletionDate = 1798865093
JobStartDate = 1798865026
ProcId = 4
QDate = 1798864468

AcctGroup = "bio"
ClusterId = 20
CompletionDate = 1798865093
JobStartDate = 1798865025
ProcId = 3
QDate = 1798864468

AcctGroup = "bio"
ClusterId = 20
CompletionDate = 1798865092
JobStartDate = 1798865025
ProcId = 2
QDate = 1798864468

AcctGroup = "bio"
ClusterId = 20
CompletionDate = 1798865090
JobStartDate = 1798865024
ProcId = 1
QDate = 1798864468

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798865088
JobStartDate = 1798865014
ProcId = 2
QDate = 1798864485

AcctGroup = "chem"
ClusterId = 14
CompletionDate = 1798865088
JobStartDate = 1798865013
ProcId = 10
QDate = 1798864408

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798865088
JobStartDate = 1798865013
ProcId = 1
QDate = 1798864485

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798865076
JobStartDate = 1798865002
ProcId = 0
QDate = 1798864485

AcctGroup = "bio"
ClusterId = 20
CompletionDate = 1798865074
JobStartDate = 1798865008
ProcId = 0
QDate = 1798864468

AcctGroup = "chem"
ClusterId = 14
CompletionDate = 1798865062
JobStartDate = 1798864987
ProcId = 9
QDate = 1798864408

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798865058
JobStartDate = 1798864958
ProcId = 10
QDate = 1798864447

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798865057
JobStartDate = 1798864958
ProcId = 9
QDate = 1798864447

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798865045
JobStartDate = 1798864945
ProcId = 8
QDate = 1798864447

AcctGroup = "chem"
ClusterId = 14
CompletionDate = 1798865042
JobStartDate = 1798864968
ProcId = 8
QDate = 1798864408

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798865039
JobStartDate = 1798865001
ProcId = 15
QDate = 1798864474

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798865039
JobStartDate = 1798865001
ProcId = 14
QDate = 1798864474

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798865038
JobStartDate = 1798864999
ProcId = 13
QDate = 1798864474

AcctGroup = "chem"
ClusterId = 14
CompletionDate = 1798865036
JobStartDate = 1798864961
ProcId = 7
QDate = 1798864408

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798865036
JobStartDate = 1798864998
ProcId = 12
QDate = 1798864474

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798865035
JobStartDate = 1798864996
ProcId = 10
QDate = 1798864474

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798865035
JobStartDate = 1798864997
ProcId = 11
QDate = 1798864474

AcctGroup = "chem"
ClusterId = 14
CompletionDate = 1798865035
JobStartDate = 1798864960
ProcId = 6
QDate = 1798864408

AcctGroup = "chem"
ClusterId = 14
CompletionDate = 1798865035
JobStartDate = 1798864960
ProcId = 5
QDate = 1798864408

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798865034
JobStartDate = 1798864995
ProcId = 8
QDate = 1798864474

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798865034
JobStartDate = 1798864996
ProcId = 9
QDate = 1798864474

AcctGroup = "chem"
ClusterId = 14
CompletionDate = 1798865034
JobStartDate = 1798864960
ProcId = 4
QDate = 1798864408

AcctGroup = "chem"
ClusterId = 14
CompletionDate = 1798865033
JobStartDate = 1798864959
ProcId = 3
QDate = 1798864408

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798865029
JobStartDate = 1798864991
ProcId = 7
QDate = 1798864474

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798865026
JobStartDate = 1798864925
ProcId = 6
QDate = 1798864447

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798865025
JobStartDate = 1798864926
ProcId = 7
QDate = 1798864447

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798865025
JobStartDate = 1798864925
ProcId = 5
QDate = 1798864447

AcctGroup = "chem"
ClusterId = 14
CompletionDate = 1798865025
JobStartDate = 1798864951
ProcId = 2
QDate = 1798864408

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798865024
JobStartDate = 1798864925
ProcId = 4
QDate = 1798864447

AcctGroup = "astro"
ClusterId = 19
CompletionDate = 1798865014
JobStartDate = 1798864957
ProcId = 15
QDate = 1798864462

AcctGroup = "chem"
ClusterId = 14
CompletionDate = 1798865013
JobStartDate = 1798864938
ProcId = 1
QDate = 1798864408

AcctGroup = "astro"
ClusterId = 19
CompletionDate = 1798865013
JobStartDate = 1798864956
ProcId = 14
QDate = 1798864462

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798865008
JobStartDate = 1798864908
ProcId = 2
QDate = 1798864447

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798865008
JobStartDate = 1798864908
ProcId = 3
QDate = 1798864447

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798865008
JobStartDate = 1798864908
ProcId = 0
QDate = 1798864447

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798865007
JobStartDate = 1798864908
ProcId = 1
QDate = 1798864447

AcctGroup = "astro"
ClusterId = 19
CompletionDate = 1798865002
JobStartDate = 1798864944
ProcId = 13
QDate = 1798864462

AcctGroup = "astro"
ClusterId = 19
CompletionDate = 1798865001
JobStartDate = 1798864943
ProcId = 12
QDate = 1798864462

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798865001
JobStartDate = 1798864961
ProcId = 6
QDate = 1798864474

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864999
JobStartDate = 1798864960
ProcId = 5
QDate = 1798864474

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864998
JobStartDate = 1798864959
ProcId = 4
QDate = 1798864474

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864997
JobStartDate = 1798864957
ProcId = 1
QDate = 1798864474

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864996
JobStartDate = 1798864958
ProcId = 2
QDate = 1798864474

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864996
JobStartDate = 1798864958
ProcId = 3
QDate = 1798864474

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864995
JobStartDate = 1798864957
ProcId = 0
QDate = 1798864474

AcctGroup = "astro"
ClusterId = 19
CompletionDate = 1798864991
JobStartDate = 1798864932
ProcId = 11
QDate = 1798864462

AcctGroup = "chem"
ClusterId = 14
CompletionDate = 1798864987
JobStartDate = 1798864912
ProcId = 0
QDate = 1798864408

AcctGroup = "chem"
ClusterId = 11
CompletionDate = 1798864968
JobStartDate = 1798864910
ProcId = 11
QDate = 1798864368

AcctGroup = "astro"
ClusterId = 19
CompletionDate = 1798864961
JobStartDate = 1798864903
ProcId = 10
QDate = 1798864462

AcctGroup = "chem"
ClusterId = 11
CompletionDate = 1798864961
JobStartDate = 1798864903
ProcId = 8
QDate = 1798864368

AcctGroup = "chem"
ClusterId = 11
CompletionDate = 1798864960
JobStartDate = 1798864903
ProcId = 10
QDate = 1798864368

AcctGroup = "astro"
ClusterId = 19
CompletionDate = 1798864960
JobStartDate = 1798864903
ProcId = 9
QDate = 1798864462

AcctGroup = "chem"
ClusterId = 11
CompletionDate = 1798864960
JobStartDate = 1798864903
ProcId = 9
QDate = 1798864368

AcctGroup = "chem"
ClusterId = 11
CompletionDate = 1798864960
JobStartDate = 1798864903
ProcId = 7
QDate = 1798864368

AcctGroup = "chem"
ClusterId = 11
CompletionDate = 1798864959
JobStartDate = 1798864901
ProcId = 6
QDate = 1798864368

AcctGroup = "astro"
ClusterId = 19
CompletionDate = 1798864959
JobStartDate = 1798864901
ProcId = 8
QDate = 1798864462

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864958
JobStartDate = 1798864908
ProcId = 12
QDate = 1798864446

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864958
JobStartDate = 1798864908
ProcId = 13
QDate = 1798864446

AcctGroup = "astro"
ClusterId = 19
CompletionDate = 1798864958
JobStartDate = 1798864900
ProcId = 5
QDate = 1798864462

AcctGroup = "astro"
ClusterId = 19
CompletionDate = 1798864958
JobStartDate = 1798864901
ProcId = 7
QDate = 1798864462

AcctGroup = "astro"
ClusterId = 19
CompletionDate = 1798864957
JobStartDate = 1798864899
ProcId = 4
QDate = 1798864462

AcctGroup = "astro"
ClusterId = 19
CompletionDate = 1798864957
JobStartDate = 1798864900
ProcId = 6
QDate = 1798864462

AcctGroup = "astro"
ClusterId = 19
CompletionDate = 1798864957
JobStartDate = 1798864898
ProcId = 2
QDate = 1798864462

AcctGroup = "astro"
ClusterId = 19
CompletionDate = 1798864956
JobStartDate = 1798864899
ProcId = 3
QDate = 1798864462

AcctGroup = "chem"
ClusterId = 11
CompletionDate = 1798864951
JobStartDate = 1798864893
ProcId = 5
QDate = 1798864368

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864945
JobStartDate = 1798864894
ProcId = 11
QDate = 1798864446

AcctGroup = "astro"
ClusterId = 19
CompletionDate = 1798864944
JobStartDate = 1798864886
ProcId = 1
QDate = 1798864462

AcctGroup = "astro"
ClusterId = 19
CompletionDate = 1798864943
JobStartDate = 1798864885
ProcId = 0
QDate = 1798864462

AcctGroup = "chem"
ClusterId = 11
CompletionDate = 1798864938
JobStartDate = 1798864880
ProcId = 4
QDate = 1798864368

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864932
JobStartDate = 1798864885
ProcId = 15
QDate = 1798864354

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864926
JobStartDate = 1798864876
ProcId = 10
QDate = 1798864446

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864925
JobStartDate = 1798864874
ProcId = 8
QDate = 1798864446

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864925
JobStartDate = 1798864874
ProcId = 7
QDate = 1798864446

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864925
JobStartDate = 1798864874
ProcId = 9
QDate = 1798864446

AcctGroup = "chem"
ClusterId = 7
CompletionDate = 1798864912
JobStartDate = 1798864293
ProcId = 0
QDate = 1798864284

AcctGroup = "chem"
ClusterId = 6
CompletionDate = 1798864910
JobStartDate = 1798864293
ProcId = 11
QDate = 1798864283

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864908
JobStartDate = 1798864857
ProcId = 6
QDate = 1798864446

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864908
JobStartDate = 1798864857
ProcId = 4
QDate = 1798864446

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864908
JobStartDate = 1798864857
ProcId = 2
QDate = 1798864446

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864908
JobStartDate = 1798864857
ProcId = 3
QDate = 1798864446

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864908
JobStartDate = 1798864857
ProcId = 1
QDate = 1798864446

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864908
JobStartDate = 1798864857
ProcId = 5
QDate = 1798864446

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864903
JobStartDate = 1798864855
ProcId = 13
QDate = 1798864354

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864903
JobStartDate = 1798864856
ProcId = 14
QDate = 1798864354

AcctGroup = "chem"
ClusterId = 11
CompletionDate = 1798864903
JobStartDate = 1798864573
ProcId = 1
QDate = 1798864368

AcctGroup = "chem"
ClusterId = 11
CompletionDate = 1798864903
JobStartDate = 1798864846
ProcId = 3
QDate = 1798864368

AcctGroup = "chem"
ClusterId = 11
CompletionDate = 1798864903
JobStartDate = 1798864846
ProcId = 2
QDate = 1798864368

AcctGroup = "chem"
ClusterId = 11
CompletionDate = 1798864903
JobStartDate = 1798864573
ProcId = 0
QDate = 1798864368

AcctGroup = "chem"
ClusterId = 6
CompletionDate = 1798864901
JobStartDate = 1798864292
ProcId = 10
QDate = 1798864283

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864901
JobStartDate = 1798864852
ProcId = 12
QDate = 1798864354

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864901
JobStartDate = 1798864852
ProcId = 11
QDate = 1798864354

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864900
JobStartDate = 1798864851
ProcId = 9
QDate = 1798864354

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864900
JobStartDate = 1798864852
ProcId = 10
QDate = 1798864354

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864899
JobStartDate = 1798864851
ProcId = 7
QDate = 1798864354

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864899
JobStartDate = 1798864851
ProcId = 6
QDate = 1798864354

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864898
JobStartDate = 1798864851
ProcId = 8
QDate = 1798864354

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864894
JobStartDate = 1798864843
ProcId = 0
QDate = 1798864446

AcctGroup = "chem"
ClusterId = 8
CompletionDate = 1798864893
JobStartDate = 1798864573
ProcId = 11
QDate = 1798864286

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864886
JobStartDate = 1798864839
ProcId = 5
QDate = 1798864354

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864885
JobStartDate = 1798864838
ProcId = 4
QDate = 1798864354

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864885
JobStartDate = 1798864838
ProcId = 3
QDate = 1798864354

AcctGroup = "chem"
ClusterId = 8
CompletionDate = 1798864880
JobStartDate = 1798864572
ProcId = 10
QDate = 1798864286

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864876
JobStartDate = 1798864842
ProcId = 13
QDate = 1798864443

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864874
JobStartDate = 1798864840
ProcId = 11
QDate = 1798864443

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864874
JobStartDate = 1798864840
ProcId = 10
QDate = 1798864443

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864874
JobStartDate = 1798864841
ProcId = 12
QDate = 1798864443

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864857
JobStartDate = 1798864412
ProcId = 12
QDate = 1798864406

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864857
JobStartDate = 1798864412
ProcId = 13
QDate = 1798864406

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864857
JobStartDate = 1798864412
ProcId = 10
QDate = 1798864406

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864857
JobStartDate = 1798864412
ProcId = 8
QDate = 1798864406

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864857
JobStartDate = 1798864412
ProcId = 9
QDate = 1798864406

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864857
JobStartDate = 1798864412
ProcId = 11
QDate = 1798864406

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864856
JobStartDate = 1798864640
ProcId = 14
QDate = 1798864263

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864855
JobStartDate = 1798864640
ProcId = 15
QDate = 1798864263

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864852
JobStartDate = 1798864612
ProcId = 9
QDate = 1798864263

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864852
JobStartDate = 1798864612
ProcId = 11
QDate = 1798864263

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864852
JobStartDate = 1798864612
ProcId = 12
QDate = 1798864263

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864851
JobStartDate = 1798864612
ProcId = 13
QDate = 1798864263

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864851
JobStartDate = 1798864612
ProcId = 10
QDate = 1798864263

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864851
JobStartDate = 1798864612
ProcId = 8
QDate = 1798864263

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864851
JobStartDate = 1798864612
ProcId = 7
QDate = 1798864263

AcctGroup = "chem"
ClusterId = 6
CompletionDate = 1798864846
JobStartDate = 1798864291
ProcId = 7
QDate = 1798864283

AcctGroup = "chem"
ClusterId = 6
CompletionDate = 1798864846
JobStartDate = 1798864292
ProcId = 9
QDate = 1798864283

AcctGroup = "chem"
ClusterId = 6
CompletionDate = 1798864846
JobStartDate = 1798864293
ProcId = 8
QDate = 1798864283

AcctGroup = "chem"
ClusterId = 6
CompletionDate = 1798864846
JobStartDate = 1798864292
ProcId = 6
QDate = 1798864283

AcctGroup = "chem"
ClusterId = 6
CompletionDate = 1798864845
JobStartDate = 1798864292
ProcId = 5
QDate = 1798864283

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864843
JobStartDate = 1798864809
ProcId = 9
QDate = 1798864443

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864842
JobStartDate = 1798864808
ProcId = 7
QDate = 1798864443

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864841
JobStartDate = 1798864808
ProcId = 8
QDate = 1798864443

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864840
JobStartDate = 1798864807
ProcId = 6
QDate = 1798864443

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864840
JobStartDate = 1798864807
ProcId = 5
QDate = 1798864443

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864839
JobStartDate = 1798864791
ProcId = 1
QDate = 1798864354

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864838
JobStartDate = 1798864791
ProcId = 2
QDate = 1798864354

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864838
JobStartDate = 1798864791
ProcId = 0
QDate = 1798864354

AcctGroup = "chem"
ClusterId = 6
CompletionDate = 1798864832
JobStartDate = 1798864292
ProcId = 4
QDate = 1798864283

AcctGroup = "chem"
ClusterId = 6
CompletionDate = 1798864832
JobStartDate = 1798864292
ProcId = 3
QDate = 1798864283

AcctGroup = "chem"
ClusterId = 6
CompletionDate = 1798864831
JobStartDate = 1798864292
ProcId = 2
QDate = 1798864283

AcctGroup = "chem"
ClusterId = 6
CompletionDate = 1798864822
JobStartDate = 1798864292
ProcId = 1
QDate = 1798864283

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864809
JobStartDate = 1798864775
ProcId = 4
QDate = 1798864443

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864808
JobStartDate = 1798864775
ProcId = 3
QDate = 1798864443

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864808
JobStartDate = 1798864773
ProcId = 1
QDate = 1798864443

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864807
JobStartDate = 1798864774
ProcId = 2
QDate = 1798864443

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864807
JobStartDate = 1798864773
ProcId = 0
QDate = 1798864443

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864791
JobStartDate = 1798864251
ProcId = 12
QDate = 1798864242

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864791
JobStartDate = 1798864251
ProcId = 14
QDate = 1798864242

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864791
JobStartDate = 1798864251
ProcId = 15
QDate = 1798864242

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864791
JobStartDate = 1798864251
ProcId = 13
QDate = 1798864242

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864791
JobStartDate = 1798864251
ProcId = 11
QDate = 1798864242

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864787
JobStartDate = 1798864535
ProcId = 1
QDate = 1798864263

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864787
JobStartDate = 1798864535
ProcId = 3
QDate = 1798864263

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864787
JobStartDate = 1798864535
ProcId = 0
QDate = 1798864263

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864787
JobStartDate = 1798864535
ProcId = 2
QDate = 1798864263

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864787
JobStartDate = 1798864612
ProcId = 5
QDate = 1798864263

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864787
JobStartDate = 1798864612
ProcId = 6
QDate = 1798864263

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864787
JobStartDate = 1798864535
ProcId = 4
QDate = 1798864263

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864775
JobStartDate = 1798864412
ProcId = 13
QDate = 1798864405

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864775
JobStartDate = 1798864412
ProcId = 12
QDate = 1798864405

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864774
JobStartDate = 1798864412
ProcId = 11
QDate = 1798864405

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864773
JobStartDate = 1798864412
ProcId = 3
QDate = 1798864406

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864773
JobStartDate = 1798864412
ProcId = 5
QDate = 1798864406

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864773
JobStartDate = 1798864412
ProcId = 4
QDate = 1798864406

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864773
JobStartDate = 1798864412
ProcId = 1
QDate = 1798864406

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864773
JobStartDate = 1798864412
ProcId = 2
QDate = 1798864406

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864773
JobStartDate = 1798864412
ProcId = 6
QDate = 1798864406

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864773
JobStartDate = 1798864412
ProcId = 0
QDate = 1798864406

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864773
JobStartDate = 1798864412
ProcId = 7
QDate = 1798864406

AcctGroup = "chem"
ClusterId = 8
CompletionDate = 1798864766
JobStartDate = 1798864293
ProcId = 7
QDate = 1798864286

AcctGroup = "chem"
ClusterId = 8
CompletionDate = 1798864766
JobStartDate = 1798864572
ProcId = 8
QDate = 1798864286

AcctGroup = "chem"
ClusterId = 8
CompletionDate = 1798864766
JobStartDate = 1798864573
ProcId = 9
QDate = 1798864286

AcctGroup = "chem"
ClusterId = 8
CompletionDate = 1798864766
JobStartDate = 1798864293
ProcId = 6
QDate = 1798864286

AcctGroup = "chem"
ClusterId = 8
CompletionDate = 1798864766
JobStartDate = 1798864293
ProcId = 5
QDate = 1798864286

AcctGroup = "chem"
ClusterId = 7
CompletionDate = 1798864752
JobStartDate = 1798864293
ProcId = 11
QDate = 1798864284

AcctGroup = "chem"
ClusterId = 7
CompletionDate = 1798864752
JobStartDate = 1798864292
ProcId = 2
QDate = 1798864284

AcctGroup = "chem"
ClusterId = 7
CompletionDate = 1798864752
JobStartDate = 1798864293
ProcId = 10
QDate = 1798864284

AcctGroup = "chem"
ClusterId = 6
CompletionDate = 1798864743
JobStartDate = 1798864292
ProcId = 0
QDate = 1798864283

AcctGroup = "chem"
ClusterId = 8
CompletionDate = 1798864719
JobStartDate = 1798864293
ProcId = 2
QDate = 1798864286

AcctGroup = "chem"
ClusterId = 8
CompletionDate = 1798864719
JobStartDate = 1798864293
ProcId = 0
QDate = 1798864286

AcctGroup = "chem"
ClusterId = 8
CompletionDate = 1798864719
JobStartDate = 1798864293
ProcId = 1
QDate = 1798864286

AcctGroup = "chem"
ClusterId = 8
CompletionDate = 1798864719
JobStartDate = 1798864293
ProcId = 4
QDate = 1798864286

AcctGroup = "chem"
ClusterId = 8
CompletionDate = 1798864719
JobStartDate = 1798864293
ProcId = 3
QDate = 1798864286

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864689
JobStartDate = 1798864412
ProcId = 2
QDate = 1798864405

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864689
JobStartDate = 1798864411
ProcId = 0
QDate = 1798864405

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864689
JobStartDate = 1798864412
ProcId = 7
QDate = 1798864405

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864689
JobStartDate = 1798864412
ProcId = 10
QDate = 1798864405

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864689
JobStartDate = 1798864412
ProcId = 8
QDate = 1798864405

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864689
JobStartDate = 1798864412
ProcId = 4
QDate = 1798864405

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864689
JobStartDate = 1798864412
ProcId = 5
QDate = 1798864405

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864689
JobStartDate = 1798864412
ProcId = 6
QDate = 1798864405

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864689
JobStartDate = 1798864412
ProcId = 3
QDate = 1798864405

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864689
JobStartDate = 1798864412
ProcId = 9
QDate = 1798864405

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864689
JobStartDate = 1798864412
ProcId = 1
QDate = 1798864405

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864640
JobStartDate = 1798864251
ProcId = 10
QDate = 1798864242

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864640
JobStartDate = 1798864251
ProcId = 9
QDate = 1798864242

AcctGroup = "astro"
ClusterId = 1
CompletionDate = 1798864563
JobStartDate = 1798864181
ProcId = 9
QDate = 1798864171

AcctGroup = "astro"
ClusterId = 1
CompletionDate = 1798864563
JobStartDate = 1798864181
ProcId = 8
QDate = 1798864171

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864535
JobStartDate = 1798864251
ProcId = 3
QDate = 1798864242

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864535
JobStartDate = 1798864251
ProcId = 0
QDate = 1798864242

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864535
JobStartDate = 1798864251
ProcId = 2
QDate = 1798864242

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864535
JobStartDate = 1798864251
ProcId = 8
QDate = 1798864242

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864535
JobStartDate = 1798864251
ProcId = 1
QDate = 1798864242

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864535
JobStartDate = 1798864251
ProcId = 5
QDate = 1798864242

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864535
JobStartDate = 1798864251
ProcId = 4
QDate = 1798864242

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864534
JobStartDate = 1798864251
ProcId = 7
QDate = 1798864242

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864534
JobStartDate = 1798864251
ProcId = 6
QDate = 1798864242

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864517
JobStartDate = 1798864241
ProcId = 14
QDate = 1798864231

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864517
JobStartDate = 1798864241
ProcId = 13
QDate = 1798864231

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864517
JobStartDate = 1798864241
ProcId = 15
QDate = 1798864231

AcctGroup = "astro"
ClusterId = 1
CompletionDate = 1798864515
JobStartDate = 1798864181
ProcId = 7
QDate = 1798864171

AcctGroup = "astro"
ClusterId = 1
CompletionDate = 1798864515
JobStartDate = 1798864181
ProcId = 5
QDate = 1798864171

AcctGroup = "astro"
ClusterId = 1
CompletionDate = 1798864514
JobStartDate = 1798864181
ProcId = 6
QDate = 1798864171

AcctGroup = "astro"
ClusterId = 1
CompletionDate = 1798864514
JobStartDate = 1798864181
ProcId = 0
QDate = 1798864171

AcctGroup = "astro"
ClusterId = 1
CompletionDate = 1798864418
JobStartDate = 1798864181
ProcId = 3
QDate = 1798864171

AcctGroup = "astro"
ClusterId = 1
CompletionDate = 1798864418
JobStartDate = 1798864181
ProcId = 2
QDate = 1798864171

AcctGroup = "astro"
ClusterId = 1
CompletionDate = 1798864418
JobStartDate = 1798864181
ProcId = 1
QDate = 1798864171

AcctGroup = "astro"
ClusterId = 1
CompletionDate = 1798864418
JobStartDate = 1798864181
ProcId = 4
QDate = 1798864171

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864402
JobStartDate = 1798864241
ProcId = 3
QDate = 1798864231

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864402
JobStartDate = 1798864241
ProcId = 0
QDate = 1798864231

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864402
JobStartDate = 1798864241
ProcId = 8
QDate = 1798864231

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864402
JobStartDate = 1798864241
ProcId = 6
QDate = 1798864231

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864402
JobStartDate = 1798864241
ProcId = 4
QDate = 1798864231

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864402
JobStartDate = 1798864241
ProcId = 7
QDate = 1798864231

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864402
JobStartDate = 1798864241
ProcId = 9
QDate = 1798864231

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864402
JobStartDate = 1798864241
ProcId = 12
QDate = 1798864231

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864402
JobStartDate = 1798864241
ProcId = 5
QDate = 1798864231

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864402
JobStartDate = 1798864241
ProcId = 2
QDate = 1798864231

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864402
JobStartDate = 1798864241
ProcId = 10
QDate = 1798864231

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864402
JobStartDate = 1798864241
ProcId = 11
QDate = 1798864231

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864402
JobStartDate = 1798864241
ProcId = 1
QDate = 1798864231

AcctGroup = "chem"
ClusterId = 7
CompletionDate = 1798864376
JobStartDate = 1798864293
ProcId = 9
QDate = 1798864284

AcctGroup = "chem"
ClusterId = 7
CompletionDate = 1798864376
JobStartDate = 1798864292
ProcId = 6
QDate = 1798864284

AcctGroup = "chem"
ClusterId = 7
CompletionDate = 1798864376
JobStartDate = 1798864292
ProcId = 1
QDate = 1798864284

AcctGroup = "chem"
ClusterId = 7
CompletionDate = 1798864376
JobStartDate = 1798864293
ProcId = 5
QDate = 1798864284

AcctGroup = "chem"
ClusterId = 7
CompletionDate = 1798864376
JobStartDate = 1798864292
ProcId = 7
QDate = 1798864284

AcctGroup = "chem"
ClusterId = 7
CompletionDate = 1798864376
JobStartDate = 1798864292
ProcId = 4
QDate = 1798864284

AcctGroup = "chem"
ClusterId = 7
CompletionDate = 1798864375
JobStartDate = 1798864292
ProcId = 8
QDate = 1798864284

AcctGroup = "chem"
ClusterId = 7
CompletionDate = 1798864375
JobStartDate = 1798864293
ProcId = 3
QDate = 1798864284

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864345
JobStartDate = 1798864301
ProcId = 3
QDate = 1798864297

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864345
JobStartDate = 1798864301
ProcId = 9
QDate = 1798864297

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864345
JobStartDate = 1798864301
ProcId = 8
QDate = 1798864297

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864345
JobStartDate = 1798864301
ProcId = 11
QDate = 1798864297

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864345
JobStartDate = 1798864301
ProcId = 12
QDate = 1798864297

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864345
JobStartDate = 1798864301
ProcId = 1
QDate = 1798864297

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864345
JobStartDate = 1798864301
ProcId = 4
QDate = 1798864297

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864345
JobStartDate = 1798864301
ProcId = 7
QDate = 1798864297

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864345
JobStartDate = 1798864301
ProcId = 5
QDate = 1798864297

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864345
JobStartDate = 1798864301
ProcId = 6
QDate = 1798864297

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864345
JobStartDate = 1798864301
ProcId = 0
QDate = 1798864297

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864345
JobStartDate = 1798864301
ProcId = 13
QDate = 1798864297

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864344
JobStartDate = 1798864301
ProcId = 2
QDate = 1798864297

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864344
JobStartDate = 1798864301
ProcId = 10
QDate = 1798864297

AcctGroup = "chem"
ClusterId = 2
CompletionDate = 1798864233
JobStartDate = 1798864201
ProcId = 7
QDate = 1798864198

AcctGroup = "chem"
ClusterId = 2
CompletionDate = 1798864233
JobStartDate = 1798864201
ProcId = 8
QDate = 1798864198

AcctGroup = "chem"
ClusterId = 2
CompletionDate = 1798864233
JobStartDate = 1798864201
ProcId = 9
QDate = 1798864198

AcctGroup = "chem"
ClusterId = 2
CompletionDate = 1798864233
JobStartDate = 1798864201
ProcId = 6
QDate = 1798864198

AcctGroup = "chem"
ClusterId = 2
CompletionDate = 1798864233
JobStartDate = 1798864201
ProcId = 0
QDate = 1798864198

AcctGroup = "chem"
ClusterId = 2
CompletionDate = 1798864233
JobStartDate = 1798864201
ProcId = 11
QDate = 1798864198

AcctGroup = "chem"
ClusterId = 2
CompletionDate = 1798864233
JobStartDate = 1798864201
ProcId = 5
QDate = 1798864198

AcctGroup = "chem"
ClusterId = 2
CompletionDate = 1798864233
JobStartDate = 1798864201
ProcId = 10
QDate = 1798864198

AcctGroup = "chem"
ClusterId = 2
CompletionDate = 1798864233
JobStartDate = 1798864201
ProcId = 3
QDate = 1798864198

AcctGroup = "chem"
ClusterId = 2
CompletionDate = 1798864233
JobStartDate = 1798864201
ProcId = 2
QDate = 1798864198

AcctGroup = "chem"
ClusterId = 2
CompletionDate = 1798864232
JobStartDate = 1798864201
ProcId = 1
QDate = 1798864198

AcctGroup = "chem"
ClusterId = 2
CompletionDate = 1798864232
JobStartDate = 1798864201
ProcId = 4
QDate = 1798864198

