AcctGroup = "chem"
ClusterId = 24
CompletionDate = 1798865082
JobStartDate = 1798865005
ProcId = 2
QDate = 1798864506

AcctGroup = "chem"
ClusterId = 24
CompletionDate = 1798865080
JobStartDate = 1798865002
ProcId = 1
QDate = 1798864506

AcctGroup = "chem"
ClusterId = 24
CompletionDate = 1798865004
JobStartDate = 1798864927
ProcId = 0
QDate = 1798864506

AcctGroup = "chem"
ClusterId = 22
CompletionDate = 1798865002
JobStartDate = 1798864907
ProcId = 2
QDate = 1798864461

AcctGroup = "chem"
ClusterId = 22
CompletionDate = 1798864926
JobStartDate = 1798864830
ProcId = 1
QDate = 1798864461

AcctGroup = "astro"
ClusterId = 20
CompletionDate = 1798864922
JobStartDate = 1798864845
ProcId = 3
QDate = 1798864441

AcctGroup = "astro"
ClusterId = 20
CompletionDate = 1798864921
JobStartDate = 1798864845
ProcId = 4
QDate = 1798864441

AcctGroup = "chem"
ClusterId = 22
CompletionDate = 1798864905
JobStartDate = 1798864810
ProcId = 0
QDate = 1798864461

AcctGroup = "astro"
ClusterId = 20
CompletionDate = 1798864880
JobStartDate = 1798864804
ProcId = 1
QDate = 1798864441

AcctGroup = "astro"
ClusterId = 20
CompletionDate = 1798864880
JobStartDate = 1798864804
ProcId = 2
QDate = 1798864441

AcctGroup = "astro"
ClusterId = 20
CompletionDate = 1798864861
JobStartDate = 1798864784
ProcId = 0
QDate = 1798864441

AcctGroup = "astro"
ClusterId = 15
CompletionDate = 1798864845
JobStartDate = 1798864777
ProcId = 4
QDate = 1798864378

AcctGroup = "astro"
ClusterId = 15
CompletionDate = 1798864845
JobStartDate = 1798864777
ProcId = 2
QDate = 1798864378

AcctGroup = "astro"
ClusterId = 15
CompletionDate = 1798864845
JobStartDate = 1798864777
ProcId = 3
QDate = 1798864378

AcctGroup = "astro"
ClusterId = 15
CompletionDate = 1798864845
JobStartDate = 1798864777
ProcId = 1
QDate = 1798864378

AcctGroup = "astro"
ClusterId = 15
CompletionDate = 1798864833
JobStartDate = 1798864764
ProcId = 0
QDate = 1798864378

AcctGroup = "chem"
ClusterId = 19
CompletionDate = 1798864830
JobStartDate = 1798864747
ProcId = 2
QDate = 1798864403

AcctGroup = "chem"
ClusterId = 19
CompletionDate = 1798864810
JobStartDate = 1798864727
ProcId = 1
QDate = 1798864403

AcctGroup = "astro"
ClusterId = 12
CompletionDate = 1798864804
JobStartDate = 1798864737
ProcId = 3
QDate = 1798864344

AcctGroup = "astro"
ClusterId = 12
CompletionDate = 1798864804
JobStartDate = 1798864737
ProcId = 4
QDate = 1798864344

AcctGroup = "astro"
ClusterId = 12
CompletionDate = 1798864784
JobStartDate = 1798864717
ProcId = 2
QDate = 1798864344

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798864767
JobStartDate = 1798864717
ProcId = 14
QDate = 1798864483

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798864767
JobStartDate = 1798864717
ProcId = 15
QDate = 1798864483

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798864767
JobStartDate = 1798864717
ProcId = 13
QDate = 1798864483

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798864767
JobStartDate = 1798864717
ProcId = 12
QDate = 1798864483

AcctGroup = "astro"
ClusterId = 12
CompletionDate = 1798864764
JobStartDate = 1798864697
ProcId = 1
QDate = 1798864344

AcctGroup = "chem"
ClusterId = 19
CompletionDate = 1798864745
JobStartDate = 1798864662
ProcId = 0
QDate = 1798864403

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798864729
JobStartDate = 1798864678
ProcId = 11
QDate = 1798864483

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798864728
JobStartDate = 1798864677
ProcId = 10
QDate = 1798864483

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798864728
JobStartDate = 1798864677
ProcId = 8
QDate = 1798864483

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798864727
JobStartDate = 1798864677
ProcId = 9
QDate = 1798864483

AcctGroup = "chem"
ClusterId = 18
CompletionDate = 1798864723
JobStartDate = 1798864662
ProcId = 2
QDate = 1798864399

AcctGroup = "astro"
ClusterId = 9
CompletionDate = 1798864713
JobStartDate = 1798864624
ProcId = 4
QDate = 1798864267

AcctGroup = "astro"
ClusterId = 9
CompletionDate = 1798864711
JobStartDate = 1798864623
ProcId = 3
QDate = 1798864267

AcctGroup = "astro"
ClusterId = 9
CompletionDate = 1798864711
JobStartDate = 1798864622
ProcId = 2
QDate = 1798864267

AcctGroup = "astro"
ClusterId = 12
CompletionDate = 1798864692
JobStartDate = 1798864625
ProcId = 0
QDate = 1798864344

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798864678
JobStartDate = 1798864627
ProcId = 4
QDate = 1798864483

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798864677
JobStartDate = 1798864627
ProcId = 7
QDate = 1798864483

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798864677
JobStartDate = 1798864627
ProcId = 5
QDate = 1798864483

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798864677
JobStartDate = 1798864627
ProcId = 6
QDate = 1798864483

AcctGroup = "chem"
ClusterId = 18
CompletionDate = 1798864662
JobStartDate = 1798864601
ProcId = 1
QDate = 1798864399

AcctGroup = "chem"
ClusterId = 18
CompletionDate = 1798864662
JobStartDate = 1798864600
ProcId = 0
QDate = 1798864399

AcctGroup = "bio"
ClusterId = 21
CompletionDate = 1798864639
JobStartDate = 1798864598
ProcId = 6
QDate = 1798864452

AcctGroup = "bio"
ClusterId = 21
CompletionDate = 1798864639
JobStartDate = 1798864597
ProcId = 5
QDate = 1798864452

AcctGroup = "bio"
ClusterId = 21
CompletionDate = 1798864628
JobStartDate = 1798864586
ProcId = 4
QDate = 1798864452

AcctGroup = "bio"
ClusterId = 21
CompletionDate = 1798864628
JobStartDate = 1798864586
ProcId = 3
QDate = 1798864452

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798864627
JobStartDate = 1798864576
ProcId = 3
QDate = 1798864483

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798864627
JobStartDate = 1798864576
ProcId = 1
QDate = 1798864483

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798864627
JobStartDate = 1798864576
ProcId = 2
QDate = 1798864483

AcctGroup = "astro"
ClusterId = 23
CompletionDate = 1798864627
JobStartDate = 1798864576
ProcId = 0
QDate = 1798864483

AcctGroup = "astro"
ClusterId = 9
CompletionDate = 1798864625
JobStartDate = 1798864536
ProcId = 1
QDate = 1798864267

AcctGroup = "astro"
ClusterId = 9
CompletionDate = 1798864624
JobStartDate = 1798864536
ProcId = 0
QDate = 1798864267

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864623
JobStartDate = 1798864536
ProcId = 4
QDate = 1798864210

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864622
JobStartDate = 1798864536
ProcId = 3
QDate = 1798864210

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864619
JobStartDate = 1798864526
ProcId = 6
QDate = 1798864380

AcctGroup = "chem"
ClusterId = 17
CompletionDate = 1798864601
JobStartDate = 1798864566
ProcId = 2
QDate = 1798864391

AcctGroup = "chem"
ClusterId = 17
CompletionDate = 1798864600
JobStartDate = 1798864566
ProcId = 1
QDate = 1798864391

AcctGroup = "bio"
ClusterId = 21
CompletionDate = 1798864598
JobStartDate = 1798864556
ProcId = 2
QDate = 1798864452

AcctGroup = "bio"
ClusterId = 21
CompletionDate = 1798864598
JobStartDate = 1798864556
ProcId = 1
QDate = 1798864452

AcctGroup = "bio"
ClusterId = 21
CompletionDate = 1798864597
JobStartDate = 1798864556
ProcId = 0
QDate = 1798864452

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864583
JobStartDate = 1798864489
ProcId = 5
QDate = 1798864380

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864582
JobStartDate = 1798864489
ProcId = 4
QDate = 1798864380

AcctGroup = "chem"
ClusterId = 14
CompletionDate = 1798864564
JobStartDate = 1798864470
ProcId = 2
QDate = 1798864371

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864557
JobStartDate = 1798864470
ProcId = 0
QDate = 1798864210

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864556
JobStartDate = 1798864470
ProcId = 2
QDate = 1798864210

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864556
JobStartDate = 1798864470
ProcId = 1
QDate = 1798864210

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864556
JobStartDate = 1798864461
ProcId = 3
QDate = 1798864380

AcctGroup = "chem"
ClusterId = 17
CompletionDate = 1798864554
JobStartDate = 1798864520
ProcId = 0
QDate = 1798864391

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864554
JobStartDate = 1798864470
ProcId = 4
QDate = 1798864198

AcctGroup = "astro"
ClusterId = 13
CompletionDate = 1798864532
JobStartDate = 1798864459
ProcId = 14
QDate = 1798864349

AcctGroup = "astro"
ClusterId = 13
CompletionDate = 1798864532
JobStartDate = 1798864459
ProcId = 15
QDate = 1798864349

AcctGroup = "astro"
ClusterId = 13
CompletionDate = 1798864531
JobStartDate = 1798864459
ProcId = 13
QDate = 1798864349

AcctGroup = "astro"
ClusterId = 13
CompletionDate = 1798864531
JobStartDate = 1798864459
ProcId = 12
QDate = 1798864349

AcctGroup = "astro"
ClusterId = 13
CompletionDate = 1798864531
JobStartDate = 1798864458
ProcId = 11
QDate = 1798864349

AcctGroup = "astro"
ClusterId = 13
CompletionDate = 1798864531
JobStartDate = 1798864458
ProcId = 10
QDate = 1798864349

AcctGroup = "astro"
ClusterId = 13
CompletionDate = 1798864530
JobStartDate = 1798864458
ProcId = 9
QDate = 1798864349

AcctGroup = "astro"
ClusterId = 13
CompletionDate = 1798864530
JobStartDate = 1798864458
ProcId = 8
QDate = 1798864349

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864522
JobStartDate = 1798864428
ProcId = 2
QDate = 1798864380

AcctGroup = "chem"
ClusterId = 14
CompletionDate = 1798864520
JobStartDate = 1798864426
ProcId = 1
QDate = 1798864371

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864489
JobStartDate = 1798864396
ProcId = 0
QDate = 1798864380

AcctGroup = "bio"
ClusterId = 16
CompletionDate = 1798864489
JobStartDate = 1798864396
ProcId = 1
QDate = 1798864380

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864470
JobStartDate = 1798864386
ProcId = 3
QDate = 1798864198

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864470
JobStartDate = 1798864386
ProcId = 2
QDate = 1798864198

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864470
JobStartDate = 1798864386
ProcId = 1
QDate = 1798864198

AcctGroup = "chem"
ClusterId = 14
CompletionDate = 1798864470
JobStartDate = 1798864376
ProcId = 0
QDate = 1798864371

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864470
JobStartDate = 1798864386
ProcId = 0
QDate = 1798864198

AcctGroup = "bio"
ClusterId = 10
CompletionDate = 1798864461
JobStartDate = 1798864385
ProcId = 4
QDate = 1798864280

AcctGroup = "astro"
ClusterId = 13
CompletionDate = 1798864459
JobStartDate = 1798864386
ProcId = 7
QDate = 1798864349

AcctGroup = "astro"
ClusterId = 13
CompletionDate = 1798864459
JobStartDate = 1798864386
ProcId = 6
QDate = 1798864349

AcctGroup = "astro"
ClusterId = 13
CompletionDate = 1798864459
JobStartDate = 1798864386
ProcId = 5
QDate = 1798864349

AcctGroup = "astro"
ClusterId = 13
CompletionDate = 1798864459
JobStartDate = 1798864386
ProcId = 4
QDate = 1798864349

AcctGroup = "astro"
ClusterId = 13
CompletionDate = 1798864458
JobStartDate = 1798864386
ProcId = 3
QDate = 1798864349

AcctGroup = "astro"
ClusterId = 13
CompletionDate = 1798864458
JobStartDate = 1798864386
ProcId = 2
QDate = 1798864349

AcctGroup = "astro"
ClusterId = 13
CompletionDate = 1798864458
JobStartDate = 1798864386
ProcId = 1
QDate = 1798864349

AcctGroup = "astro"
ClusterId = 13
CompletionDate = 1798864458
JobStartDate = 1798864386
ProcId = 0
QDate = 1798864349

AcctGroup = "bio"
ClusterId = 10
CompletionDate = 1798864428
JobStartDate = 1798864396
ProcId = 6
QDate = 1798864280

AcctGroup = "bio"
ClusterId = 10
CompletionDate = 1798864428
JobStartDate = 1798864396
ProcId = 5
QDate = 1798864280

AcctGroup = "bio"
ClusterId = 10
CompletionDate = 1798864418
JobStartDate = 1798864385
ProcId = 3
QDate = 1798864280

AcctGroup = "bio"
ClusterId = 10
CompletionDate = 1798864417
JobStartDate = 1798864384
ProcId = 2
QDate = 1798864280

AcctGroup = "bio"
ClusterId = 10
CompletionDate = 1798864391
JobStartDate = 1798864357
ProcId = 1
QDate = 1798864280

AcctGroup = "chem"
ClusterId = 11
CompletionDate = 1798864387
JobStartDate = 1798864345
ProcId = 2
QDate = 1798864286

AcctGroup = "bio"
ClusterId = 8
CompletionDate = 1798864385
JobStartDate = 1798864325
ProcId = 6
QDate = 1798864257

AcctGroup = "bio"
ClusterId = 8
CompletionDate = 1798864385
JobStartDate = 1798864325
ProcId = 5
QDate = 1798864257

AcctGroup = "bio"
ClusterId = 8
CompletionDate = 1798864384
JobStartDate = 1798864325
ProcId = 4
QDate = 1798864257

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864377
JobStartDate = 1798864279
ProcId = 15
QDate = 1798864202

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864377
JobStartDate = 1798864279
ProcId = 9
QDate = 1798864202

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864377
JobStartDate = 1798864279
ProcId = 13
QDate = 1798864202

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864377
JobStartDate = 1798864279
ProcId = 11
QDate = 1798864202

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864377
JobStartDate = 1798864279
ProcId = 10
QDate = 1798864202

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864377
JobStartDate = 1798864279
ProcId = 12
QDate = 1798864202

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864376
JobStartDate = 1798864278
ProcId = 4
QDate = 1798864202

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864376
JobStartDate = 1798864279
ProcId = 14
QDate = 1798864202

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864376
JobStartDate = 1798864279
ProcId = 8
QDate = 1798864202

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864376
JobStartDate = 1798864279
ProcId = 7
QDate = 1798864202

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864376
JobStartDate = 1798864279
ProcId = 6
QDate = 1798864202

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864376
JobStartDate = 1798864278
ProcId = 5
QDate = 1798864202

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864376
JobStartDate = 1798864278
ProcId = 3
QDate = 1798864202

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864375
JobStartDate = 1798864278
ProcId = 1
QDate = 1798864202

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864375
JobStartDate = 1798864278
ProcId = 2
QDate = 1798864202

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864375
JobStartDate = 1798864277
ProcId = 0
QDate = 1798864202

AcctGroup = "chem"
ClusterId = 11
CompletionDate = 1798864370
JobStartDate = 1798864328
ProcId = 1
QDate = 1798864286

AcctGroup = "bio"
ClusterId = 10
CompletionDate = 1798864357
JobStartDate = 1798864325
ProcId = 0
QDate = 1798864280

AcctGroup = "chem"
ClusterId = 7
CompletionDate = 1798864345
JobStartDate = 1798864285
ProcId = 2
QDate = 1798864218

AcctGroup = "chem"
ClusterId = 11
CompletionDate = 1798864328
JobStartDate = 1798864286
ProcId = 0
QDate = 1798864286

AcctGroup = "bio"
ClusterId = 8
CompletionDate = 1798864325
JobStartDate = 1798864266
ProcId = 2
QDate = 1798864257

AcctGroup = "bio"
ClusterId = 8
CompletionDate = 1798864325
JobStartDate = 1798864266
ProcId = 3
QDate = 1798864257

AcctGroup = "bio"
ClusterId = 8
CompletionDate = 1798864325
JobStartDate = 1798864266
ProcId = 1
QDate = 1798864257

AcctGroup = "bio"
ClusterId = 8
CompletionDate = 1798864325
JobStartDate = 1798864266
ProcId = 0
QDate = 1798864257

AcctGroup = "chem"
ClusterId = 7
CompletionDate = 1798864285
JobStartDate = 1798864226
ProcId = 1
QDate = 1798864218

AcctGroup = "chem"
ClusterId = 7
CompletionDate = 1798864285
JobStartDate = 1798864226
ProcId = 0
QDate = 1798864218

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864279
JobStartDate = 1798864199
ProcId = 6
QDate = 1798864182

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864279
JobStartDate = 1798864200
ProcId = 7
QDate = 1798864182

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864279
JobStartDate = 1798864200
ProcId = 15
QDate = 1798864182

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864279
JobStartDate = 1798864200
ProcId = 11
QDate = 1798864182

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864279
JobStartDate = 1798864200
ProcId = 14
QDate = 1798864182

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864279
JobStartDate = 1798864200
ProcId = 9
QDate = 1798864182

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864279
JobStartDate = 1798864200
ProcId = 10
QDate = 1798864182

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864279
JobStartDate = 1798864200
ProcId = 13
QDate = 1798864182

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864279
JobStartDate = 1798864200
ProcId = 12
QDate = 1798864182

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864279
JobStartDate = 1798864200
ProcId = 8
QDate = 1798864182

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864278
JobStartDate = 1798864199
ProcId = 5
QDate = 1798864182

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864278
JobStartDate = 1798864199
ProcId = 3
QDate = 1798864182

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864278
JobStartDate = 1798864199
ProcId = 4
QDate = 1798864182

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864278
JobStartDate = 1798864199
ProcId = 2
QDate = 1798864182

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864278
JobStartDate = 1798864199
ProcId = 1
QDate = 1798864182

AcctGroup = "astro"
ClusterId = 3
CompletionDate = 1798864277
JobStartDate = 1798864199
ProcId = 0
QDate = 1798864182

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864200
JobStartDate = 1798864166
ProcId = 15
QDate = 1798864164

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864200
JobStartDate = 1798864166
ProcId = 13
QDate = 1798864164

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864200
JobStartDate = 1798864166
ProcId = 14
QDate = 1798864164

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864200
JobStartDate = 1798864166
ProcId = 12
QDate = 1798864164

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864200
JobStartDate = 1798864166
ProcId = 10
QDate = 1798864164

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864200
JobStartDate = 1798864166
ProcId = 11
QDate = 1798864164

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864200
JobStartDate = 1798864166
ProcId = 9
QDate = 1798864164

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864200
JobStartDate = 1798864166
ProcId = 8
QDate = 1798864164

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864200
JobStartDate = 1798864166
ProcId = 6
QDate = 1798864164

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864199
JobStartDate = 1798864166
ProcId = 6
QDate = 1798864151

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864199
JobStartDate = 1798864166
ProcId = 7
QDate = 1798864164

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864199
JobStartDate = 1798864166
ProcId = 5
QDate = 1798864164

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864199
JobStartDate = 1798864166
ProcId = 0
QDate = 1798864164

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864199
JobStartDate = 1798864166
ProcId = 4
QDate = 1798864164

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864199
JobStartDate = 1798864166
ProcId = 5
QDate = 1798864151

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864199
JobStartDate = 1798864166
ProcId = 3
QDate = 1798864164

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864199
JobStartDate = 1798864166
ProcId = 2
QDate = 1798864164

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864199
JobStartDate = 1798864166
ProcId = 4
QDate = 1798864151

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864199
JobStartDate = 1798864166
ProcId = 1
QDate = 1798864164

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864189
JobStartDate = 1798864156
ProcId = 2
QDate = 1798864151

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864189
JobStartDate = 1798864156
ProcId = 3
QDate = 1798864151

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864189
JobStartDate = 1798864156
ProcId = 1
QDate = 1798864151

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864189
JobStartDate = 1798864156
ProcId = 0
QDate = 1798864151

