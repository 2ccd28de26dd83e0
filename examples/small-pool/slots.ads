MyType = "Machine"
Name = "slot1@node1.example.org"
Machine = "node1.example.org"
PartitionableSlot = true
State = "Unclaimed"
Activity = "Idle"
MachineResources = "Cpus Memory Disk GPUs"
GPUs = 0
Cpus = 8
Memory = 32768
Disk = 80000000
SlotWeight = Cpus
Start = true
Rank = 0.0
Requirements = START && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1_1@node1.example.org"
Machine = "node1.example.org"
DynamicSlot = true
State = "Claimed"
Activity = "Busy"
RemoteUser = "ada@example.org"
AccountingGroup = "physics.hep.ada@example.org"
Cpus = 8
Memory = 16384
Disk = 80000000
SlotWeight = Cpus
Start = true
Rank = 0.0
Requirements = START && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@node2.example.org"
Machine = "node2.example.org"
PartitionableSlot = true
State = "Unclaimed"
Activity = "Idle"
MachineResources = "Cpus Memory Disk GPUs"
GPUs = 0
Cpus = 12
Memory = 49152
Disk = 120000000
SlotWeight = Cpus
Start = true
Rank = 0.0
Requirements = START && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1_1@node2.example.org"
Machine = "node2.example.org"
DynamicSlot = true
State = "Claimed"
Activity = "Busy"
RemoteUser = "cy@example.org"
AccountingGroup = "chemistry.cy@example.org"
Cpus = 4
Memory = 8192
Disk = 40000000
SlotWeight = Cpus
Start = true
Rank = 0.0
Requirements = START && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

MyType = "Machine"
Name = "slot1@gpu1.example.org"
Machine = "gpu1.example.org"
PartitionableSlot = true
State = "Unclaimed"
Activity = "Idle"
MachineResources = "Cpus Memory Disk GPUs"
GPUs = 2
Cpus = 8
Memory = 32768
Disk = 80000000
SlotWeight = Cpus
Start = true
Rank = 0.0
Requirements = START && TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory

