ClusterId = 1
ProcId = 0
JobStatus = 2
User = "bo@example.org"
AccountingGroup = "biology.bo"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus

ClusterId = 1
ProcId = 1
JobStatus = 2
User = "bo@example.org"
AccountingGroup = "biology.bo"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus

ClusterId = 1
ProcId = 2
JobStatus = 1
User = "bo@example.org"
AccountingGroup = "biology.bo"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus

ClusterId = 1
ProcId = 3
JobStatus = 1
User = "bo@example.org"
AccountingGroup = "biology.bo"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus

ClusterId = 1
ProcId = 4
JobStatus = 1
User = "bo@example.org"
AccountingGroup = "biology.bo"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus

ClusterId = 1
ProcId = 5
JobStatus = 1
User = "bo@example.org"
AccountingGroup = "biology.bo"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus

ClusterId = 1
ProcId = 6
JobStatus = 1
User = "bo@example.org"
AccountingGroup = "biology.bo"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus

ClusterId = 1
ProcId = 7
JobStatus = 1
User = "bo@example.org"
AccountingGroup = "biology.bo"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus

ClusterId = 2
ProcId = 0
JobStatus = 2
User = "cy@example.org"
AccountingGroup = "chemistry.cy"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus

ClusterId = 2
ProcId = 1
JobStatus = 2
User = "cy@example.org"
AccountingGroup = "chemistry.cy"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus

ClusterId = 2
ProcId = 2
JobStatus = 2
User = "cy@example.org"
AccountingGroup = "chemistry.cy"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus

ClusterId = 2
ProcId = 3
JobStatus = 2
User = "cy@example.org"
AccountingGroup = "chemistry.cy"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus

ClusterId = 2
ProcId = 4
JobStatus = 2
User = "cy@example.org"
AccountingGroup = "chemistry.cy"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus

ClusterId = 2
ProcId = 5
JobStatus = 2
User = "cy@example.org"
AccountingGroup = "chemistry.cy"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus

ClusterId = 2
ProcId = 6
JobStatus = 2
User = "cy@example.org"
AccountingGroup = "chemistry.cy"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus

ClusterId = 2
ProcId = 7
JobStatus = 1
User = "cy@example.org"
AccountingGroup = "chemistry.cy"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus

ClusterId = 3
ProcId = 0
JobStatus = 2
User = "ada@example.org"
AccountingGroup = "physics.ada"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus

ClusterId = 3
ProcId = 1
JobStatus = 2
User = "ada@example.org"
AccountingGroup = "physics.ada"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus

ClusterId = 3
ProcId = 2
JobStatus = 1
User = "ada@example.org"
AccountingGroup = "physics.ada"
RequestCpus = 2
Requirements = TARGET.Cpus >= RequestCpus
