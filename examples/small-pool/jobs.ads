ClusterId = 1
ProcId = 0
JobStatus = 2
User = "ada@example.org"
AccountingGroup = "physics.hep.ada"
RequestCpus = 8
RequestMemory = 16384
RequestDisk = 1000000
Requirements = TARGET.Cpus >= RequestCpus && TARGET.Memory >= RequestMemory

ClusterId = 1
ProcId = 1
JobStatus = 1
User = "ada@example.org"
AccountingGroup = "physics.hep.ada"
RequestCpus = 8
RequestMemory = 16384
RequestDisk = 1000000
Requirements = TARGET.Cpus >= RequestCpus && TARGET.Memory >= RequestMemory

ClusterId = 1
ProcId = 2
JobStatus = 1
User = "ada@example.org"
AccountingGroup = "physics.hep.ada"
RequestCpus = 8
RequestMemory = 16384
RequestDisk = 1000000
Requirements = TARGET.Cpus >= RequestCpus && TARGET.Memory >= RequestMemory

ClusterId = 2
ProcId = 0
JobStatus = 1
User = "bo@example.org"
AccountingGroup = "physics.astro.bo"
RequestCpus = 2
RequestMemory = 4096
RequestDisk = 1000000
Requirements = TARGET.Cpus >= RequestCpus && TARGET.Memory >= RequestMemory

ClusterId = 2
ProcId = 1
JobStatus = 1
User = "bo@example.org"
AccountingGroup = "physics.astro.bo"
RequestCpus = 2
RequestMemory = 4096
RequestDisk = 1000000
Requirements = TARGET.Cpus >= RequestCpus && TARGET.Memory >= RequestMemory

ClusterId = 3
ProcId = 0
JobStatus = 2
User = "cy@example.org"
AccountingGroup = "chemistry.cy"
RequestCpus = 4
RequestMemory = 8192
RequestDisk = 1000000
Requirements = TARGET.Cpus >= RequestCpus && TARGET.Memory >= RequestMemory

ClusterId = 3
ProcId = 1
JobStatus = 1
User = "cy@example.org"
AccountingGroup = "chemistry.cy"
RequestCpus = 4
RequestMemory = 8192
RequestDisk = 1000000
Requirements = TARGET.Cpus >= RequestCpus && TARGET.Memory >= RequestMemory

ClusterId = 3
ProcId = 2
JobStatus = 1
User = "cy@example.org"
AccountingGroup = "chemistry.cy"
RequestCpus = 4
RequestMemory = 8192
RequestDisk = 1000000
Requirements = TARGET.Cpus >= RequestCpus && TARGET.Memory >= RequestMemory

ClusterId = 3
ProcId = 3
JobStatus = 1
User = "cy@example.org"
AccountingGroup = "chemistry.cy"
RequestCpus = 4
RequestMemory = 8192
RequestDisk = 1000000
Requirements = TARGET.Cpus >= RequestCpus && TARGET.Memory >= RequestMemory

ClusterId = 4
ProcId = 0
JobStatus = 1
User = "dee@example.org"
AccountingGroup = "biology.dee"
RequestCpus = 4
RequestMemory = 8192
RequestDisk = 1000000
RequestGPUs = 1
Requirements = TARGET.Cpus >= RequestCpus && TARGET.Memory >= RequestMemory && TARGET.GPUs >= RequestGPUs

ClusterId = 4
ProcId = 1
JobStatus = 1
User = "dee@example.org"
AccountingGroup = "biology.dee"
RequestCpus = 4
RequestMemory = 8192
RequestDisk = 1000000
RequestGPUs = 1
Requirements = TARGET.Cpus >= RequestCpus && TARGET.Memory >= RequestMemory && TARGET.GPUs >= RequestGPUs

ClusterId = 4
ProcId = 2
JobStatus = 1
User = "dee@example.org"
AccountingGroup = "biology.dee"
RequestCpus = 4
RequestMemory = 8192
RequestDisk = 1000000
RequestGPUs = 1
Requirements = TARGET.Cpus >= RequestCpus && TARGET.Memory >= RequestMemory && TARGET.GPUs >= RequestGPUs

