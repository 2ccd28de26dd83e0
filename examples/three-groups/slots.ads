Name = "slot1@node01.example.org"
Cpus = 2
Requirements = true
State = "Claimed"
RemoteUser = "bo@example.org"
AccountingGroup = "biology.bo@example.org"

Name = "slot1@node02.example.org"
Cpus = 2
Requirements = true
State = "Claimed"
RemoteUser = "bo@example.org"
AccountingGroup = "biology.bo@example.org"

Name = "slot1@node03.example.org"
Cpus = 2
Requirements = true
State = "Claimed"
RemoteUser = "cy@example.org"
AccountingGroup = "chemistry.cy@example.org"

Name = "slot1@node04.example.org"
Cpus = 2
Requirements = true
State = "Claimed"
RemoteUser = "ada@example.org"
AccountingGroup = "physics.ada@example.org"

Name = "slot1@node05.example.org"
Cpus = 2
Requirements = true
State = "Claimed"
RemoteUser = "ada@example.org"
AccountingGroup = "physics.ada@example.org"

Name = "slot1@node06.example.org"
Cpus = 2
Requirements = true
State = "Claimed"
RemoteUser = "ada@example.org"
AccountingGroup = "physics.ada@example.org"

Name = "slot1@node07.example.org"
Cpus = 2
Requirements = true
State = "Unclaimed"

Name = "slot1@node08.example.org"
Cpus = 2
Requirements = true
State = "Unclaimed"

Name = "slot1@node09.example.org"
Cpus = 2
Requirements = true
State = "Unclaimed"

Name = "slot1@node10.example.org"
Cpus = 2
Requirements = true
State = "Unclaimed"

Name = "slot1@node11.example.org"
Cpus = 2
Requirements = true
State = "Unclaimed"

Name = "slot1@node12.example.org"
Cpus = 2
Requirements = true
State = "Unclaimed"
