AcctGroup = "bio"
ClusterId = 24
CompletionDate = 1798865129
JobStartDate = 1798865035
ProcId = 6
QDate = 1798864505

AcctGroup = "bio"
ClusterId = 24
CompletionDate = 1798865109
JobStartDate = 1798865015
ProcId = 5
QDate = 1798864505

AcctGroup = "bio"
ClusterId = 24
CompletionDate = 1798865109
JobStartDate = 1798865015
ProcId = 4
QDate = 1798864505

AcctGroup = "bio"
ClusterId = 24
CompletionDate = 1798865099
JobStartDate = 1798865005
ProcId = 3
QDate = 1798864505

AcctGroup = "bio"
ClusterId = 24
CompletionDate = 1798865069
JobStartDate = 1798864975
ProcId = 2
QDate = 1798864505

AcctGroup = "bio"
ClusterId = 24
CompletionDate = 1798865069
JobStartDate = 1798864975
ProcId = 1
QDate = 1798864505

AcctGroup = "chem"
ClusterId = 23
CompletionDate = 1798865044
JobStartDate = 1798864975
ProcId = 2
QDate = 1798864499

AcctGroup = "chem"
ClusterId = 23
CompletionDate = 1798865034
JobStartDate = 1798864965
ProcId = 1
QDate = 1798864499

AcctGroup = "bio"
ClusterId = 24
CompletionDate = 1798865029
JobStartDate = 1798864935
ProcId = 0
QDate = 1798864505

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798865013
JobStartDate = 1798864925
ProcId = 6
QDate = 1798864417

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798865013
JobStartDate = 1798864925
ProcId = 5
QDate = 1798864417

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798865003
JobStartDate = 1798864915
ProcId = 4
QDate = 1798864417

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798864973
JobStartDate = 1798864885
ProcId = 3
QDate = 1798864417

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798864973
JobStartDate = 1798864885
ProcId = 2
QDate = 1798864417

AcctGroup = "chem"
ClusterId = 20
CompletionDate = 1798864967
JobStartDate = 1798864875
ProcId = 2
QDate = 1798864454

AcctGroup = "chem"
ClusterId = 23
CompletionDate = 1798864964
JobStartDate = 1798864895
ProcId = 0
QDate = 1798864499

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864928
JobStartDate = 1798864835
ProcId = 6
QDate = 1798864414

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798864923
JobStartDate = 1798864835
ProcId = 1
QDate = 1798864417

AcctGroup = "bio"
ClusterId = 18
CompletionDate = 1798864923
JobStartDate = 1798864835
ProcId = 0
QDate = 1798864417

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864908
JobStartDate = 1798864815
ProcId = 5
QDate = 1798864414

AcctGroup = "chem"
ClusterId = 20
CompletionDate = 1798864887
JobStartDate = 1798864795
ProcId = 1
QDate = 1798864454

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864878
JobStartDate = 1798864785
ProcId = 4
QDate = 1798864414

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864878
JobStartDate = 1798864784
ProcId = 3
QDate = 1798864414

AcctGroup = "chem"
ClusterId = 20
CompletionDate = 1798864867
JobStartDate = 1798864774
ProcId = 0
QDate = 1798864454

AcctGroup = "astro"
ClusterId = 22
CompletionDate = 1798864859
JobStartDate = 1798864795
ProcId = 4
QDate = 1798864483

AcctGroup = "astro"
ClusterId = 22
CompletionDate = 1798864829
JobStartDate = 1798864764
ProcId = 1
QDate = 1798864483

AcctGroup = "astro"
ClusterId = 22
CompletionDate = 1798864829
JobStartDate = 1798864764
ProcId = 2
QDate = 1798864483

AcctGroup = "astro"
ClusterId = 22
CompletionDate = 1798864829
JobStartDate = 1798864764
ProcId = 3
QDate = 1798864483

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864828
JobStartDate = 1798864734
ProcId = 2
QDate = 1798864414

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864828
JobStartDate = 1798864734
ProcId = 1
QDate = 1798864414

AcctGroup = "bio"
ClusterId = 17
CompletionDate = 1798864828
JobStartDate = 1798864734
ProcId = 0
QDate = 1798864414

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864812
JobStartDate = 1798864724
ProcId = 6
QDate = 1798864347

AcctGroup = "astro"
ClusterId = 22
CompletionDate = 1798864809
JobStartDate = 1798864744
ProcId = 0
QDate = 1798864483

AcctGroup = "chem"
ClusterId = 19
CompletionDate = 1798864788
JobStartDate = 1798864714
ProcId = 2
QDate = 1798864435

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864786
JobStartDate = 1798864714
ProcId = 4
QDate = 1798864467

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864782
JobStartDate = 1798864694
ProcId = 5
QDate = 1798864347

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864781
JobStartDate = 1798864694
ProcId = 4
QDate = 1798864347

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864775
JobStartDate = 1798864704
ProcId = 3
QDate = 1798864467

AcctGroup = "chem"
ClusterId = 19
CompletionDate = 1798864769
JobStartDate = 1798864694
ProcId = 1
QDate = 1798864435

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864756
JobStartDate = 1798864664
ProcId = 4
QDate = 1798864384

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864756
JobStartDate = 1798864684
ProcId = 1
QDate = 1798864467

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864756
JobStartDate = 1798864684
ProcId = 2
QDate = 1798864467

AcctGroup = "astro"
ClusterId = 21
CompletionDate = 1798864735
JobStartDate = 1798864664
ProcId = 0
QDate = 1798864467

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864731
JobStartDate = 1798864644
ProcId = 3
QDate = 1798864347

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864731
JobStartDate = 1798864644
ProcId = 1
QDate = 1798864347

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864731
JobStartDate = 1798864644
ProcId = 2
QDate = 1798864347

AcctGroup = "bio"
ClusterId = 13
CompletionDate = 1798864711
JobStartDate = 1798864624
ProcId = 0
QDate = 1798864347

AcctGroup = "chem"
ClusterId = 19
CompletionDate = 1798864708
JobStartDate = 1798864634
ProcId = 0
QDate = 1798864435

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864706
JobStartDate = 1798864614
ProcId = 3
QDate = 1798864384

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864696
JobStartDate = 1798864604
ProcId = 2
QDate = 1798864384

AcctGroup = "chem"
ClusterId = 15
CompletionDate = 1798864691
JobStartDate = 1798864594
ProcId = 2
QDate = 1798864377

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864679
JobStartDate = 1798864604
ProcId = 6
QDate = 1798864341

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864679
JobStartDate = 1798864604
ProcId = 5
QDate = 1798864341

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864676
JobStartDate = 1798864584
ProcId = 1
QDate = 1798864384

AcctGroup = "astro"
ClusterId = 16
CompletionDate = 1798864676
JobStartDate = 1798864584
ProcId = 0
QDate = 1798864384

AcctGroup = "astro"
ClusterId = 14
CompletionDate = 1798864655
JobStartDate = 1798864574
ProcId = 3
QDate = 1798864358

AcctGroup = "astro"
ClusterId = 14
CompletionDate = 1798864655
JobStartDate = 1798864574
ProcId = 4
QDate = 1798864358

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864640
JobStartDate = 1798864564
ProcId = 4
QDate = 1798864341

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864640
JobStartDate = 1798864564
ProcId = 3
QDate = 1798864341

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864640
JobStartDate = 1798864564
ProcId = 2
QDate = 1798864341

AcctGroup = "chem"
ClusterId = 15
CompletionDate = 1798864631
JobStartDate = 1798864534
ProcId = 1
QDate = 1798864377

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864619
JobStartDate = 1798864544
ProcId = 1
QDate = 1798864341

AcctGroup = "astro"
ClusterId = 14
CompletionDate = 1798864605
JobStartDate = 1798864524
ProcId = 2
QDate = 1798864358

AcctGroup = "bio"
ClusterId = 12
CompletionDate = 1798864599
JobStartDate = 1798864524
ProcId = 0
QDate = 1798864341

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864599
JobStartDate = 1798864504
ProcId = 6
QDate = 1798864285

AcctGroup = "astro"
ClusterId = 14
CompletionDate = 1798864595
JobStartDate = 1798864514
ProcId = 1
QDate = 1798864358

AcctGroup = "chem"
ClusterId = 15
CompletionDate = 1798864591
JobStartDate = 1798864494
ProcId = 0
QDate = 1798864377

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864581
JobStartDate = 1798864494
ProcId = 4
QDate = 1798864294

AcctGroup = "astro"
ClusterId = 14
CompletionDate = 1798864575
JobStartDate = 1798864494
ProcId = 0
QDate = 1798864358

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864571
JobStartDate = 1798864484
ProcId = 2
QDate = 1798864294

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864571
JobStartDate = 1798864484
ProcId = 3
QDate = 1798864294

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864559
JobStartDate = 1798864464
ProcId = 4
QDate = 1798864285

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864559
JobStartDate = 1798864464
ProcId = 5
QDate = 1798864285

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864559
JobStartDate = 1798864464
ProcId = 3
QDate = 1798864285

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864539
JobStartDate = 1798864444
ProcId = 2
QDate = 1798864285

AcctGroup = "chem"
ClusterId = 11
CompletionDate = 1798864531
JobStartDate = 1798864434
ProcId = 2
QDate = 1798864314

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864521
JobStartDate = 1798864434
ProcId = 1
QDate = 1798864294

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864519
JobStartDate = 1798864424
ProcId = 1
QDate = 1798864285

AcctGroup = "astro"
ClusterId = 10
CompletionDate = 1798864511
JobStartDate = 1798864424
ProcId = 0
QDate = 1798864294

AcctGroup = "bio"
ClusterId = 9
CompletionDate = 1798864502
JobStartDate = 1798864406
ProcId = 0
QDate = 1798864285

AcctGroup = "chem"
ClusterId = 11
CompletionDate = 1798864491
JobStartDate = 1798864394
ProcId = 1
QDate = 1798864314

AcctGroup = "astro"
ClusterId = 8
CompletionDate = 1798864489
JobStartDate = 1798864394
ProcId = 4
QDate = 1798864265

AcctGroup = "astro"
ClusterId = 8
CompletionDate = 1798864489
JobStartDate = 1798864394
ProcId = 3
QDate = 1798864265

AcctGroup = "astro"
ClusterId = 8
CompletionDate = 1798864479
JobStartDate = 1798864384
ProcId = 2
QDate = 1798864265

AcctGroup = "astro"
ClusterId = 8
CompletionDate = 1798864479
JobStartDate = 1798864384
ProcId = 1
QDate = 1798864265

AcctGroup = "bio"
ClusterId = 7
CompletionDate = 1798864458
JobStartDate = 1798864406
ProcId = 6
QDate = 1798864243

AcctGroup = "bio"
ClusterId = 7
CompletionDate = 1798864458
JobStartDate = 1798864406
ProcId = 5
QDate = 1798864243

AcctGroup = "bio"
ClusterId = 7
CompletionDate = 1798864458
JobStartDate = 1798864406
ProcId = 4
QDate = 1798864243

AcctGroup = "bio"
ClusterId = 2
CompletionDate = 1798864432
JobStartDate = 1798864353
ProcId = 6
QDate = 1798864175

AcctGroup = "chem"
ClusterId = 11
CompletionDate = 1798864431
JobStartDate = 1798864333
ProcId = 0
QDate = 1798864314

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864429
JobStartDate = 1798864376
ProcId = 15
QDate = 1798864238

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864428
JobStartDate = 1798864376
ProcId = 14
QDate = 1798864238

AcctGroup = "bio"
ClusterId = 2
CompletionDate = 1798864422
JobStartDate = 1798864343
ProcId = 5
QDate = 1798864175

AcctGroup = "astro"
ClusterId = 8
CompletionDate = 1798864419
JobStartDate = 1798864323
ProcId = 0
QDate = 1798864265

AcctGroup = "bio"
ClusterId = 7
CompletionDate = 1798864406
JobStartDate = 1798864354
ProcId = 3
QDate = 1798864243

AcctGroup = "bio"
ClusterId = 7
CompletionDate = 1798864406
JobStartDate = 1798864354
ProcId = 2
QDate = 1798864243

AcctGroup = "bio"
ClusterId = 7
CompletionDate = 1798864406
JobStartDate = 1798864354
ProcId = 1
QDate = 1798864243

AcctGroup = "bio"
ClusterId = 7
CompletionDate = 1798864406
JobStartDate = 1798864353
ProcId = 0
QDate = 1798864243

AcctGroup = "chem"
ClusterId = 3
CompletionDate = 1798864390
JobStartDate = 1798864293
ProcId = 2
QDate = 1798864185

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864389
JobStartDate = 1798864336
ProcId = 12
QDate = 1798864238

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864388
JobStartDate = 1798864336
ProcId = 13
QDate = 1798864238

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864388
JobStartDate = 1798864336
ProcId = 11
QDate = 1798864238

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864388
JobStartDate = 1798864336
ProcId = 10
QDate = 1798864238

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864377
JobStartDate = 1798864324
ProcId = 7
QDate = 1798864238

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864377
JobStartDate = 1798864323
ProcId = 6
QDate = 1798864238

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864377
JobStartDate = 1798864324
ProcId = 8
QDate = 1798864238

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864377
JobStartDate = 1798864324
ProcId = 9
QDate = 1798864238

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864376
JobStartDate = 1798864323
ProcId = 5
QDate = 1798864238

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864376
JobStartDate = 1798864323
ProcId = 4
QDate = 1798864238

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864352
JobStartDate = 1798864263
ProcId = 6
QDate = 1798864171

AcctGroup = "bio"
ClusterId = 2
CompletionDate = 1798864352
JobStartDate = 1798864273
ProcId = 2
QDate = 1798864175

AcctGroup = "bio"
ClusterId = 2
CompletionDate = 1798864352
JobStartDate = 1798864273
ProcId = 1
QDate = 1798864175

AcctGroup = "bio"
ClusterId = 2
CompletionDate = 1798864352
JobStartDate = 1798864273
ProcId = 4
QDate = 1798864175

AcctGroup = "bio"
ClusterId = 2
CompletionDate = 1798864352
JobStartDate = 1798864273
ProcId = 3
QDate = 1798864175

AcctGroup = "bio"
ClusterId = 2
CompletionDate = 1798864341
JobStartDate = 1798864263
ProcId = 0
QDate = 1798864175

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864336
JobStartDate = 1798864283
ProcId = 2
QDate = 1798864238

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864336
JobStartDate = 1798864283
ProcId = 3
QDate = 1798864238

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864336
JobStartDate = 1798864283
ProcId = 1
QDate = 1798864238

AcctGroup = "astro"
ClusterId = 6
CompletionDate = 1798864336
JobStartDate = 1798864283
ProcId = 0
QDate = 1798864238

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864316
JobStartDate = 1798864255
ProcId = 2
QDate = 1798864203

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864315
JobStartDate = 1798864256
ProcId = 3
QDate = 1798864203

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864315
JobStartDate = 1798864256
ProcId = 4
QDate = 1798864203

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864315
JobStartDate = 1798864255
ProcId = 1
QDate = 1798864203

AcctGroup = "chem"
ClusterId = 3
CompletionDate = 1798864290
JobStartDate = 1798864193
ProcId = 0
QDate = 1798864185

AcctGroup = "chem"
ClusterId = 3
CompletionDate = 1798864290
JobStartDate = 1798864193
ProcId = 1
QDate = 1798864185

AcctGroup = "astro"
ClusterId = 5
CompletionDate = 1798864263
JobStartDate = 1798864203
ProcId = 0
QDate = 1798864203

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864263
JobStartDate = 1798864173
ProcId = 5
QDate = 1798864171

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864263
JobStartDate = 1798864173
ProcId = 3
QDate = 1798864171

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864263
JobStartDate = 1798864173
ProcId = 2
QDate = 1798864171

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864262
JobStartDate = 1798864173
ProcId = 4
QDate = 1798864171

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864262
JobStartDate = 1798864173
ProcId = 0
QDate = 1798864171

AcctGroup = "bio"
ClusterId = 1
CompletionDate = 1798864262
JobStartDate = 1798864173
ProcId = 1
QDate = 1798864171

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864256
JobStartDate = 1798864203
ProcId = 3
QDate = 1798864200

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864256
JobStartDate = 1798864203
ProcId = 1
QDate = 1798864200

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864256
JobStartDate = 1798864203
ProcId = 4
QDate = 1798864200

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864255
JobStartDate = 1798864203
ProcId = 0
QDate = 1798864200

AcctGroup = "astro"
ClusterId = 4
CompletionDate = 1798864255
JobStartDate = 1798864203
ProcId = 2
QDate = 1798864200

