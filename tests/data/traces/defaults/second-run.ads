AcctGroup = "chem"
ClusterId = 19
CompletionDate = 1798864908
JobStartDate = 1798864835
ProcId = 2
QDate = 1798864377

AcctGroup = "chem"
ClusterId = 19
CompletionDate = 1798864908
JobStartDate = 1798864835
ProcId = 1
QDate = 1798864377

AcctGroup = "chem"
ClusterId = 19
CompletionDate = 1798864908
JobStartDate = 1798864834
ProcId = 0
QDate = 1798864377

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864875
JobStartDate = 1798864792
ProcId = 14
QDate = 1798864438

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864874
JobStartDate = 1798864792
ProcId = 15
QDate = 1798864438

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864873
JobStartDate = 1798864791
ProcId = 13
QDate = 1798864438

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864873
JobStartDate = 1798864791
ProcId = 12
QDate = 1798864438

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864853
JobStartDate = 1798864770
ProcId = 11
QDate = 1798864438

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864853
JobStartDate = 1798864770
ProcId = 9
QDate = 1798864438

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864853
JobStartDate = 1798864770
ProcId = 8
QDate = 1798864438

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864853
JobStartDate = 1798864770
ProcId = 10
QDate = 1798864438

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864852
JobStartDate = 1798864770
ProcId = 7
QDate = 1798864438

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864852
JobStartDate = 1798864770
ProcId = 6
QDate = 1798864438

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864852
JobStartDate = 1798864770
ProcId = 5
QDate = 1798864438

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864852
JobStartDate = 1798864770
ProcId = 4
QDate = 1798864438

AcctGroup = "chem"
ClusterId = 13
CompletionDate = 1798864835
JobStartDate = 1798864747
ProcId = 1
QDate = 1798864306

AcctGroup = "chem"
ClusterId = 13
CompletionDate = 1798864835
JobStartDate = 1798864747
ProcId = 2
QDate = 1798864306

AcctGroup = "chem"
ClusterId = 13
CompletionDate = 1798864834
JobStartDate = 1798864746
ProcId = 0
QDate = 1798864306

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864823
JobStartDate = 1798864740
ProcId = 1
QDate = 1798864438

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864823
JobStartDate = 1798864740
ProcId = 3
QDate = 1798864438

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864823
JobStartDate = 1798864740
ProcId = 2
QDate = 1798864438

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864823
JobStartDate = 1798864740
ProcId = 0
QDate = 1798864438

AcctGroup = "astro"
ClusterId = 17
CompletionDate = 1798864793
JobStartDate = 1798864703
ProcId = 13
QDate = 1798864356

AcctGroup = "astro"
ClusterId = 17
CompletionDate = 1798864792
JobStartDate = 1798864702
ProcId = 11
QDate = 1798864356

AcctGroup = "astro"
ClusterId = 17
CompletionDate = 1798864792
JobStartDate = 1798864702
ProcId = 10
QDate = 1798864356

AcctGroup = "astro"
ClusterId = 17
CompletionDate = 1798864792
JobStartDate = 1798864703
ProcId = 15
QDate = 1798864356

AcctGroup = "astro"
ClusterId = 17
CompletionDate = 1798864792
JobStartDate = 1798864703
ProcId = 14
QDate = 1798864356

AcctGroup = "astro"
ClusterId = 17
CompletionDate = 1798864792
JobStartDate = 1798864703
ProcId = 12
QDate = 1798864356

AcctGroup = "astro"
ClusterId = 17
CompletionDate = 1798864791
JobStartDate = 1798864702
ProcId = 9
QDate = 1798864356

AcctGroup = "astro"
ClusterId = 17
CompletionDate = 1798864791
JobStartDate = 1798864701
ProcId = 8
QDate = 1798864356

AcctGroup = "astro"
ClusterId = 17
CompletionDate = 1798864770
JobStartDate = 1798864681
ProcId = 7
QDate = 1798864356

AcctGroup = "astro"
ClusterId = 17
CompletionDate = 1798864770
JobStartDate = 1798864680
ProcId = 4
QDate = 1798864356

AcctGroup = "astro"
ClusterId = 17
CompletionDate = 1798864770
JobStartDate = 1798864681
ProcId = 5
QDate = 1798864356

AcctGroup = "astro"
ClusterId = 17
CompletionDate = 1798864770
JobStartDate = 1798864681
ProcId = 6
QDate = 1798864356

AcctGroup = "astro"
ClusterId = 17
CompletionDate = 1798864770
JobStartDate = 1798864680
ProcId = 2
QDate = 1798864356

AcctGroup = "astro"
ClusterId = 17
CompletionDate = 1798864770
JobStartDate = 1798864680
ProcId = 3
QDate = 1798864356

AcctGroup = "astro"
ClusterId = 17
CompletionDate = 1798864770
JobStartDate = 1798864680
ProcId = 0
QDate = 1798864356

AcctGroup = "astro"
ClusterId = 17
CompletionDate = 1798864770
JobStartDate = 1798864680
ProcId = 1
QDate = 1798864356

AcctGroup = "chem"
ClusterId = 12
CompletionDate = 1798864747
JobStartDate = 1798864680
ProcId = 2
QDate = 1798864292

AcctGroup = "chem"
ClusterId = 12
CompletionDate = 1798864747
JobStartDate = 1798864680
ProcId = 1
QDate = 1798864292

AcctGroup = "chem"
ClusterId = 12
CompletionDate = 1798864746
JobStartDate = 1798864680
ProcId = 0
QDate = 1798864292

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864703
JobStartDate = 1798864661
ProcId = 10
QDate = 1798864327

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864703
JobStartDate = 1798864662
ProcId = 14
QDate = 1798864327

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864703
JobStartDate = 1798864662
ProcId = 15
QDate = 1798864327

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864703
JobStartDate = 1798864662
ProcId = 13
QDate = 1798864327

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864702
JobStartDate = 1798864661
ProcId = 12
QDate = 1798864327

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864702
JobStartDate = 1798864661
ProcId = 11
QDate = 1798864327

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864702
JobStartDate = 1798864661
ProcId = 9
QDate = 1798864327

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864701
JobStartDate = 1798864660
ProcId = 8
QDate = 1798864327

AcctGroup = "bio"
ClusterId = 24
CompletionDate = 1798864669
JobStartDate = 1798864583
ProcId = 6
QDate = 1798864500

AcctGroup = "astro"
ClusterId = 22
CompletionDate = 1798864668
JobStartDate = 1798864580
ProcId = 4
QDate = 1798864446

AcctGroup = "astro"
ClusterId = 22
CompletionDate = 1798864667
JobStartDate = 1798864580
ProcId = 1
QDate = 1798864446

AcctGroup = "astro"
ClusterId = 22
CompletionDate = 1798864667
JobStartDate = 1798864580
ProcId = 3
QDate = 1798864446

AcctGroup = "astro"
ClusterId = 22
CompletionDate = 1798864666
JobStartDate = 1798864580
ProcId = 2
QDate = 1798864446

AcctGroup = "astro"
ClusterId = 22
CompletionDate = 1798864666
JobStartDate = 1798864579
ProcId = 0
QDate = 1798864446

AcctGroup = "bio"
ClusterId = 24
CompletionDate = 1798864665
JobStartDate = 1798864578
ProcId = 5
QDate = 1798864500

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864662
JobStartDate = 1798864620
ProcId = 4
QDate = 1798864327

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864662
JobStartDate = 1798864620
ProcId = 6
QDate = 1798864327

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864662
JobStartDate = 1798864620
ProcId = 7
QDate = 1798864327

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864661
JobStartDate = 1798864620
ProcId = 5
QDate = 1798864327

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864661
JobStartDate = 1798864620
ProcId = 3
QDate = 1798864327

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864661
JobStartDate = 1798864620
ProcId = 2
QDate = 1798864327

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864661
JobStartDate = 1798864620
ProcId = 0
QDate = 1798864327

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864660
JobStartDate = 1798864620
ProcId = 1
QDate = 1798864327

AcctGroup = "bio"
ClusterId = 24
CompletionDate = 1798864655
JobStartDate = 1798864570
ProcId = 4
QDate = 1798864500

AcctGroup = "bio"
ClusterId = 24
CompletionDate = 1798864653
JobStartDate = 1798864567
ProcId = 3
QDate = 1798864500

AcctGroup = "bio"
ClusterId = 24
CompletionDate = 1798864652
JobStartDate = 1798864566
ProcId = 2
QDate = 1798864500

AcctGroup = "bio"
ClusterId = 24
CompletionDate = 1798864651
JobStartDate = 1798864566
ProcId = 1
QDate = 1798864500

AcctGroup = "bio"
ClusterId = 24
CompletionDate = 1798864650
JobStartDate = 1798864565
ProcId = 0
QDate = 1798864500

AcctGroup = "bio"
ClusterId = 23
CompletionDate = 1798864619
JobStartDate = 1798864565
ProcId = 6
QDate = 1798864453

AcctGroup = "bio"
ClusterId = 23
CompletionDate = 1798864617
JobStartDate = 1798864563
ProcId = 5
QDate = 1798864453

AcctGroup = "bio"
ClusterId = 23
CompletionDate = 1798864592
JobStartDate = 1798864538
ProcId = 4
QDate = 1798864453

AcctGroup = "bio"
ClusterId = 23
CompletionDate = 1798864584
JobStartDate = 1798864529
ProcId = 2
QDate = 1798864453

AcctGroup = "bio"
ClusterId = 23
CompletionDate = 1798864583
JobStartDate = 1798864530
ProcId = 3
QDate = 1798864453

AcctGroup = "astro"
ClusterId = 20
CompletionDate = 1798864580
JobStartDate = 1798864525
ProcId = 4
QDate = 1798864417

AcctGroup = "astro"
ClusterId = 20
CompletionDate = 1798864580
JobStartDate = 1798864525
ProcId = 3
QDate = 1798864417

AcctGroup = "astro"
ClusterId = 20
CompletionDate = 1798864580
JobStartDate = 1798864525
ProcId = 2
QDate = 1798864417

AcctGroup = "astro"
ClusterId = 20
CompletionDate = 1798864580
JobStartDate = 1798864525
ProcId = 1
QDate = 1798864417

AcctGroup = "astro"
ClusterId = 20
CompletionDate = 1798864579
JobStartDate = 1798864524
ProcId = 0
QDate = 1798864417

AcctGroup = "bio"
ClusterId = 23
CompletionDate = 1798864578
JobStartDate = 1798864525
ProcId = 1
QDate = 1798864453

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798864570
JobStartDate = 1798864474
ProcId = 6
QDate = 1798864374

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798864567
JobStartDate = 1798864471
ProcId = 5
QDate = 1798864374

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798864566
JobStartDate = 1798864470
ProcId = 4
QDate = 1798864374

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798864566
JobStartDate = 1798864469
ProcId = 1
QDate = 1798864374

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798864565
JobStartDate = 1798864469
ProcId = 3
QDate = 1798864374

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798864565
JobStartDate = 1798864469
ProcId = 2
QDate = 1798864374

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798864563
JobStartDate = 1798864466
ProcId = 0
QDate = 1798864374

AcctGroup = "bio"
ClusterId = 23
CompletionDate = 1798864538
JobStartDate = 1798864485
ProcId = 0
QDate = 1798864453

AcctGroup = "bio"
ClusterId = 15
CompletionDate = 1798864530
JobStartDate = 1798864466
ProcId = 5
QDate = 1798864320

AcctGroup = "bio"
ClusterId = 15
CompletionDate = 1798864529
JobStartDate = 1798864466
ProcId = 6
QDate = 1798864320

AcctGroup = "astro"
ClusterId = 14
CompletionDate = 1798864525
JobStartDate = 1798864466
ProcId = 4
QDate = 1798864313

AcctGroup = "astro"
ClusterId = 14
CompletionDate = 1798864525
JobStartDate = 1798864465
ProcId = 3
QDate = 1798864313

AcctGroup = "bio"
ClusterId = 15
CompletionDate = 1798864525
JobStartDate = 1798864462
ProcId = 4
QDate = 1798864320

AcctGroup = "astro"
ClusterId = 14
CompletionDate = 1798864525
JobStartDate = 1798864465
ProcId = 1
QDate = 1798864313

AcctGroup = "astro"
ClusterId = 14
CompletionDate = 1798864525
JobStartDate = 1798864465
ProcId = 2
QDate = 1798864313

AcctGroup = "astro"
ClusterId = 14
CompletionDate = 1798864524
JobStartDate = 1798864464
ProcId = 0
QDate = 1798864313

AcctGroup = "bio"
ClusterId = 15
CompletionDate = 1798864485
JobStartDate = 1798864422
ProcId = 3
QDate = 1798864320

AcctGroup = "bio"
ClusterId = 10
CompletionDate = 1798864474
JobStartDate = 1798864404
ProcId = 6
QDate = 1798864281

AcctGroup = "bio"
ClusterId = 10
CompletionDate = 1798864471
JobStartDate = 1798864402
ProcId = 5
QDate = 1798864281

AcctGroup = "bio"
ClusterId = 15
CompletionDate = 1798864470
JobStartDate = 1798864406
ProcId = 2
QDate = 1798864320

AcctGroup = "bio"
ClusterId = 10
CompletionDate = 1798864469
JobStartDate = 1798864400
ProcId = 4
QDate = 1798864281

AcctGroup = "bio"
ClusterId = 15
CompletionDate = 1798864469
JobStartDate = 1798864406
ProcId = 1
QDate = 1798864320

AcctGroup = "bio"
ClusterId = 15
CompletionDate = 1798864469
JobStartDate = 1798864405
ProcId = 0
QDate = 1798864320

AcctGroup = "bio"
ClusterId = 10
CompletionDate = 1798864466
JobStartDate = 1798864397
ProcId = 2
QDate = 1798864281

AcctGroup = "bio"
ClusterId = 10
CompletionDate = 1798864466
JobStartDate = 1798864397
ProcId = 3
QDate = 1798864281

AcctGroup = "bio"
ClusterId = 10
CompletionDate = 1798864466
JobStartDate = 1798864397
ProcId = 1
QDate = 1798864281

AcctGroup = "astro"
ClusterId = 11
CompletionDate = 1798864466
JobStartDate = 1798864383
ProcId = 4
QDate = 1798864285

AcctGroup = "astro"
ClusterId = 11
CompletionDate = 1798864465
JobStartDate = 1798864382
ProcId = 2
QDate = 1798864285

AcctGroup = "astro"
ClusterId = 11
CompletionDate = 1798864465
JobStartDate = 1798864383
ProcId = 3
QDate = 1798864285

AcctGroup = "astro"
ClusterId = 11
CompletionDate = 1798864465
JobStartDate = 1798864382
ProcId = 1
QDate = 1798864285

AcctGroup = "astro"
ClusterId = 11
CompletionDate = 1798864464
JobStartDate = 1798864382
ProcId = 0
QDate = 1798864285

AcctGroup = "bio"
ClusterId = 10
CompletionDate = 1798864462
JobStartDate = 1798864392
ProcId = 0
QDate = 1798864281

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864422
JobStartDate = 1798864392
ProcId = 6
QDate = 1798864260

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864406
JobStartDate = 1798864375
ProcId = 5
QDate = 1798864260

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864406
JobStartDate = 1798864375
ProcId = 4
QDate = 1798864260

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864405
JobStartDate = 1798864374
ProcId = 3
QDate = 1798864260

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864404
JobStartDate = 1798864374
ProcId = 2
QDate = 1798864260

AcctGroup = "bio"
ClusterId = 8
CompletionDate = 1798864402
JobStartDate = 1798864361
ProcId = 6
QDate = 1798864251

AcctGroup = "bio"
ClusterId = 8
CompletionDate = 1798864400
JobStartDate = 1798864358
ProcId = 5
QDate = 1798864251

AcctGroup = "bio"
ClusterId = 8
CompletionDate = 1798864397
JobStartDate = 1798864355
ProcId = 4
QDate = 1798864251

AcctGroup = "bio"
ClusterId = 5
CompletionDate = 1798864397
JobStartDate = 1798864317
ProcId = 6
QDate = 1798864218

AcctGroup = "bio"
ClusterId = 5
CompletionDate = 1798864397
JobStartDate = 1798864316
ProcId = 5
QDate = 1798864218

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864392
JobStartDate = 1798864361
ProcId = 0
QDate = 1798864260

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864392
JobStartDate = 1798864361
ProcId = 1
QDate = 1798864260

AcctGroup = "astro"
ClusterId = 7
CompletionDate = 1798864383
JobStartDate = 1798864293
ProcId = 4
QDate = 1798864226

AcctGroup = "astro"
ClusterId = 7
CompletionDate = 1798864383
JobStartDate = 1798864292
ProcId = 3
QDate = 1798864226

AcctGroup = "astro"
ClusterId = 7
CompletionDate = 1798864382
JobStartDate = 1798864292
ProcId = 1
QDate = 1798864226

AcctGroup = "astro"
ClusterId = 7
CompletionDate = 1798864382
JobStartDate = 1798864292
ProcId = 2
QDate = 1798864226

AcctGroup = "astro"
ClusterId = 7
CompletionDate = 1798864382
JobStartDate = 1798864292
ProcId = 0
QDate = 1798864226

AcctGroup = "bio"
ClusterId = 5
CompletionDate = 1798864375
JobStartDate = 1798864295
ProcId = 4
QDate = 1798864218

AcctGroup = "bio"
ClusterId = 5
CompletionDate = 1798864375
JobStartDate = 1798864295
ProcId = 3
QDate = 1798864218

AcctGroup = "bio"
ClusterId = 5
CompletionDate = 1798864374
JobStartDate = 1798864294
ProcId = 2
QDate = 1798864218

AcctGroup = "bio"
ClusterId = 5
CompletionDate = 1798864374
JobStartDate = 1798864294
ProcId = 1
QDate = 1798864218

AcctGroup = "bio"
ClusterId = 8
CompletionDate = 1798864361
JobStartDate = 1798864319
ProcId = 1
QDate = 1798864251

AcctGroup = "bio"
ClusterId = 8
CompletionDate = 1798864361
JobStartDate = 1798864320
ProcId = 3
QDate = 1798864251

AcctGroup = "bio"
ClusterId = 8
CompletionDate = 1798864361
JobStartDate = 1798864320
ProcId = 2
QDate = 1798864251

AcctGroup = "bio"
ClusterId = 8
CompletionDate = 1798864358
JobStartDate = 1798864317
ProcId = 0
QDate = 1798864251

AcctGroup = "bio"
ClusterId = 5
CompletionDate = 1798864355
JobStartDate = 1798864275
ProcId = 0
QDate = 1798864218

AcctGroup = "bio"
ClusterId = 3
CompletionDate = 1798864320
JobStartDate = 1798864252
ProcId = 4
QDate = 1798864202

AcctGroup = "bio"
ClusterId = 3
CompletionDate = 1798864320
JobStartDate = 1798864252
ProcId = 6
QDate = 1798864202

AcctGroup = "bio"
ClusterId = 3
CompletionDate = 1798864319
JobStartDate = 1798864252
ProcId = 5
QDate = 1798864202

AcctGroup = "bio"
ClusterId = 4
CompletionDate = 1798864317
JobStartDate = 1798864275
ProcId = 6
QDate = 1798864206

AcctGroup = "bio"
ClusterId = 4
CompletionDate = 1798864317
JobStartDate = 1798864275
ProcId = 5
QDate = 1798864206

AcctGroup = "bio"
ClusterId = 4
CompletionDate = 1798864316
JobStartDate = 1798864275
ProcId = 4
QDate = 1798864206

AcctGroup = "bio"
ClusterId = 4
CompletionDate = 1798864295
JobStartDate = 1798864252
ProcId = 1
QDate = 1798864206

AcctGroup = "bio"
ClusterId = 4
CompletionDate = 1798864295
JobStartDate = 1798864252
ProcId = 3
QDate = 1798864206

AcctGroup = "bio"
ClusterId = 4
CompletionDate = 1798864294
JobStartDate = 1798864252
ProcId = 2
QDate = 1798864206

AcctGroup = "bio"
ClusterId = 4
CompletionDate = 1798864294
JobStartDate = 1798864252
ProcId = 0
QDate = 1798864206

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864293
JobStartDate = 1798864239
ProcId = 2
QDate = 1798864224

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864292
JobStartDate = 1798864239
ProcId = 0
QDate = 1798864224

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864292
JobStartDate = 1798864239
ProcId = 4
QDate = 1798864224

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864292
JobStartDate = 1798864239
ProcId = 3
QDate = 1798864224

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864292
JobStartDate = 1798864239
ProcId = 1
QDate = 1798864224

AcctGroup = "bio"
ClusterId = 3
CompletionDate = 1798864275
JobStartDate = 1798864208
ProcId = 3
QDate = 1798864202

AcctGroup = "bio"
ClusterId = 3
CompletionDate = 1798864275
JobStartDate = 1798864208
ProcId = 2
QDate = 1798864202

AcctGroup = "bio"
ClusterId = 3
CompletionDate = 1798864275
JobStartDate = 1798864208
ProcId = 1
QDate = 1798864202

AcctGroup = "bio"
ClusterId = 3
CompletionDate = 1798864275
JobStartDate = 1798864208
ProcId = 0
QDate = 1798864202

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864252
JobStartDate = 1798864188
ProcId = 5
QDate = 1798864182

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864252
JobStartDate = 1798864188
ProcId = 4
QDate = 1798864182

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864252
JobStartDate = 1798864188
ProcId = 6
QDate = 1798864182

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864252
JobStartDate = 1798864188
ProcId = 3
QDate = 1798864182

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864252
JobStartDate = 1798864188
ProcId = 2
QDate = 1798864182

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864252
JobStartDate = 1798864188
ProcId = 1
QDate = 1798864182

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864252
JobStartDate = 1798864188
ProcId = 0
QDate = 1798864182

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864239
JobStartDate = 1798864188
ProcId = 4
QDate = 1798864185

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864239
JobStartDate = 1798864188
ProcId = 1
QDate = 1798864185

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864239
JobStartDate = 1798864188
ProcId = 3
QDate = 1798864185

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864239
JobStartDate = 1798864188
ProcId = 2
QDate = 1798864185

AcctGroup = "astro"
ClusterId = 2
CompletionDate = 1798864239
JobStartDate = 1798864188
ProcId = 0
QDate = 1798864185

