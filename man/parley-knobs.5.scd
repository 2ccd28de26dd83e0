parley-knobs(5)

; Generated from config/knob_table_*.cpp by tests/config/knobs_test.cpp.

# NAME

parley-knobs - the settings of parley and parleyd

# DESCRIPTION

Parley reads HTCondor's configuration files as a negotiator does. A boolean or
number may be written as a ClassAd expression, and an empty one means the
default. An expression that is set to nothing is not used at all.

Setting one of the ignored knobs gives a warning, unless it asks for what Parley
does anyway. That value is shown in parentheses. To keep a knob for the other
daemons without a warning, add *NEGOTIATOR.*_name_ *=* with no value.

# GROUPS

*GROUP\_NAMES* (list)
	The accounting groups. A dot joins a group to its parent.

*GROUP\_QUOTA\_<group>* (real, at least 0)
	The group's quota, in slot weight.

*GROUP\_QUOTA\_DYNAMIC\_<group>* (real, 0 to 1)
	The group's quota, as a fraction of what fixed quotas leave of its parent's.

*GROUP\_ACCEPT\_SURPLUS* (boolean)
	Whether groups may use quota that others leave unused. Default: false

*GROUP\_ACCEPT\_SURPLUS\_<group>* (boolean)
	GROUP\_ACCEPT\_SURPLUS for one group.

*GROUP\_AUTOREGROUP* (boolean)
	Whether groups' submitters negotiate once more with the root group. Default: false

*GROUP\_AUTOREGROUP\_<group>* (boolean)
	GROUP\_AUTOREGROUP for one group.

*GROUP\_SORT\_EXPR* (expression)
	Groups negotiate in rising order of this value. It can use AccountingGroup, GroupQuota, GroupResourcesAllocated, GroupResourcesInUse and GroupDominantShare. HTCondor's default differs. Default: ifThenElse(GroupResourcesAllocated>0.0, GroupResourcesInUse/GroupResourcesAllocated, 3.40282e+38)

*GROUP\_QUOTA\_MAX\_ALLOCATION\_ROUNDS* (integer, at least 1)
	The most times that a cycle divides the pool among the groups. Its former name, HFS\_MAX\_ALLOCATION\_ROUNDS, also works. Default: 3

*GROUP\_QUOTA\_ROUND\_ROBIN\_RATE* (real, at least 1)
	The slot weight that a group may gain before the next group has a turn. Its former name, HFS\_ROUND\_ROBIN\_RATE, also works. Default: 1e100

*NEGOTIATOR\_ALLOW\_QUOTA\_OVERSUBSCRIPTION* (boolean)
	Whether static quotas may add up to more than their parent's. If not, they are scaled down. Default: true

*NEGOTIATOR\_STRICT\_ENFORCE\_QUOTA* (boolean)
	Whether a group is also held to what is left of its ancestors' quotas. Default: true

*NEGOTIATOR\_SLOT\_POOLSIZE\_CONSTRAINT* (expression)
	The slots that count towards the size of the pool. Its former name, GROUP\_DYNAMIC\_MACH\_CONSTRAINT, also works.

# WEIGHTS

*NEGOTIATOR\_USE\_SLOT\_WEIGHTS* (boolean)
	Whether a slot counts as its SlotWeight rather than as 1. Default: true

*NEGOTIATOR\_USE\_WEIGHTED\_DEMAND* (boolean)
	Whether demand is the jobs' weight rather than their number. Default: true

*SLOT\_WEIGHT* (expression)
	The weight of a slot that has no SlotWeight. Default: Cpus

*FORCE\_NEGOTIATOR\_SLOT\_WEIGHT* (boolean)
	Whether SLOT\_WEIGHT replaces every slot's own SlotWeight. Default: false

*SCHEDD\_USE\_SLOT\_WEIGHT* (boolean)
	Whether jobs are weighed when demand is reckoned from their ads. Default: true

*SCHEDD\_SLOT\_WEIGHT* (expression)
	The weight of a job in that demand.

# MATCHING

*NEGOTIATOR\_SLOT\_CONSTRAINT* (expression)
	The slots that take part.

*NEGOTIATOR\_SUBMITTER\_CONSTRAINT* (expression)
	The submitters that take part.

*NEGOTIATOR\_JOB\_CONSTRAINT* (expression)
	The jobs that take part.

*NEGOTIATOR\_PRE\_JOB\_RANK* (expression)
	Ranks the slots that match a job, ahead of the job's own Rank. Higher is better. Default: (10000000 \* My.Rank) + (1000000 \* (RemoteOwner =?= UNDEFINED)) - (100000 \* Cpus) - Memory

*NEGOTIATOR\_POST\_JOB\_RANK* (expression)
	Ranks the slots that the job's own Rank leaves tied. Default: (RemoteOwner =?= UNDEFINED) \* (ifthenElse(isUndefined(KFlops), 1000, Kflops) - SlotID - 1.0e10\*(Offline=?=True))

*NEGOTIATOR\_DEPTH\_FIRST* (boolean)
	Whether a partitionable slot is filled with like jobs before the next is taken. Default: false

*NEGOTIATOR\_MATCH\_EXPRS* (list)
	Macros whose expressions are added to the slot ad of each match.

*NEGOTIATOR\_TRIM\_SHUTDOWN\_THRESHOLD* (expression)
	Leaves out slots that would shut down within this many seconds; 0 leaves out none. It may read the negotiator's own ad. Default: 0

*MATCH\_WORKING\_CM\_SLOTS* (boolean)
	Whether slots that are working for another central manager take part. Default: false

*REMOVE\_SIGNIFICANT\_ATTRIBUTES* (list)
	Attributes that schedds are not asked to tell jobs apart by. Default: CpusUsage,DiskUsage,GPUsUsage,MemoryUsage,ResidentSetSize

*REMOVE\_SIGNIFICANT\_ATTRIBUTES\_REGEX* (text)
	A pattern for more such attributes. Default: ^Slot[0-9]\*\_

*STARTD\_JOB\_ATTRS* (list)
	Attributes that startds copy from running jobs. In the pool's ranks and preemption policy, their bare names mean the slot's, so schedds are not asked for them.

*SYSTEM\_STARTD\_JOB\_ATTRS* (list)
	More such attributes. Default: ImageSize, ExecutableSize, JobUniverse, NiceUser, CPUsUsage, ResidentSetSize, ProportionalSetSizeKb, MemoryUsage, DiskUsage, StdoutMtime, StderrMtime, ScratchDirFileCount

*STARTD\_JOB\_EXPRS* (list)
	An old name for STARTD\_JOB\_ATTRS. Both lists count.

*CONCURRENCY\_LIMIT\_DEFAULT* (real)
	The size of a concurrency limit that is not set otherwise. Default: 2308032

*CONCURRENCY\_LIMIT\_DEFAULT\_<prefix>* (real)
	The same for limits named prefix.something.

*<name>\_LIMIT* (real)
	The size of the concurrency limit of this name.

*NEGOTIATOR\_CLASSAD\_USER\_MAP\_NAMES* (list)
	The maps that userMap() can use.

*CLASSAD\_USER\_MAPFILE\_<map>* (text)
	The file that holds the map.

*CLASSAD\_USER\_MAPDATA\_<map>* (text)
	The map's lines, in place of a file.

# PREEMPTION

*NEGOTIATOR\_CONSIDER\_PREEMPTION* (boolean)
	Whether a job may take a claimed slot at all. Default: true

*NEGOTIATOR\_CONSIDER\_EARLY\_PREEMPTION* (boolean)
	Whether a slot may be preempted while its job has retirement time left. Default: false

*ALLOW\_PSLOT\_PREEMPTION* (boolean)
	Whether several dynamic slots may be preempted to make room for one job. Default: false

*PREEMPTION\_REQUIREMENTS* (expression)
	When a job may preempt another submitter's claim. Default: False

*PREEMPTION\_RANK* (expression)
	Ranks the slots that could be preempted. Higher is preempted first. Default: (RemoteUserPrio \* 1000000) - ifThenElse(isUndefined(TotalJobRuntime), 0, TotalJobRuntime)

# PRIORITIES

*PRIORITY\_HALFLIFE* (real, at least 0)
	The seconds in which past use loses half its weight. Default: 86400

*DEFAULT\_PRIO\_FACTOR* (real)
	The priority factor of a new submitter. Default: 1000

*GROUP\_PRIO\_FACTOR\_<group>* (real)
	The priority factor of a new submitter in this group.

*REMOTE\_PRIO\_FACTOR* (real)
	The priority factor of a new submitter from outside ACCOUNTANT\_LOCAL\_DOMAIN. Default: 10000000

*NICE\_USER\_PRIO\_FACTOR* (real)
	The priority factor of a new nice-user submitter. Default: 10000000000

*ACCOUNTANT\_LOCAL\_DOMAIN* (text)
	The domain of local submitters. Unset, all are local.

*NEGOTIATOR\_IGNORE\_USER\_PRIORITIES* (boolean)
	Whether submitters are served without a fair-share limit. Default: false

*USE\_GLOBAL\_JOB\_PRIOS* (boolean)
	Whether JobPrio orders a submitter's jobs across schedds. The schedds must set it too. Default: false

*MAX\_GLOBAL\_JOB\_PRIOS* (integer)
	How many of a submitter's JobPrio values a schedd then lists, from the highest down. It is the schedds' knob, which Parley reads where it stands in for them. Default: 500

*NEGOTIATOR\_DISCOUNT\_SUSPENDED\_RESOURCES* (boolean)
	Whether suspended slots are free of charge. Default: false

*ACCOUNTANT\_DATABASE\_FILE* (text)
	Where condor\_negotiator keeps its priorities. Default: $(SPOOL)/Accountantnew.log

# POLICIES BEYOND HTCONDOR'S

*PARLEY\_POLICY\_VERSION* (integer, 0 to 1)
	Set it to 1 to use the other knobs of this section. Default: 0

*PARLEY\_FAIR\_SHARE* (text)
	How the pool is shared: htcondor, or by dominant resource with dominant. Default: htcondor

*PARLEY\_DOMINANT\_RESOURCES* (list)
	The resources that count towards a dominant share. Default: all

*PARLEY\_RESERVATION\_REQUIREMENTS* (expression)
	Which jobs may get a reservation. Default: false

*PARLEY\_RESERVATION\_DELAY* (integer, at least 0)
	The seconds that such a job waits first. Default: 3600

*PARLEY\_RESERVATION\_TIMEOUT* (integer, at least 0)
	The seconds that a reservation lasts at most. Default: 86400

*PARLEY\_MAX\_RESERVATIONS* (integer, at least 0)
	The most reservations in the pool at one time. Default: 1

*PARLEY\_SPREAD\_KEYS* (list)
	The slot attributes that jobs may spread over.

*PARLEY\_SETUP\_REQUESTS* (boolean)
	Whether a job's SetupRequest attributes raise its requests. Default: false

*PARLEY\_PREEMPTION* (text)
	How victims are chosen: htcondor, cheapest or none. Unset, NEGOTIATOR\_CONSIDER\_PREEMPTION decides.

*PARLEY\_GROUP\_MAX\_<group>* (text)
	The most that the group and its subgroups may hold of each resource, such as [ GPUs = 4; Cpus = 40 ].

*PARLEY\_PARTITIONS* (list)
	Sets of slots that are shared on their own, in this order. A partition's name and a dot before a knob set that knob for the partition.

*PARLEY\_PARTITION\_<partition>* (expression)
	The slots of the partition, unless an earlier one takes them.

# READING THE CONFIGURATION

*LOCAL\_CONFIG\_DIR* (list)
	Folders whose files are read after the main file, in byte order of their names.

*LOCAL\_CONFIG\_DIR\_EXCLUDE\_REGEXP* (text)
	The files in those folders that are skipped. Default: ^[.#]|(~|\\.(pl|py|sh|rpmsave|rpmnew|dpkg-old|dpkg-dist|cfsaved))$

*LOCAL\_CONFIG\_FILE* (list)
	Files that are read after those folders.

*REQUIRE\_LOCAL\_CONFIG\_FILE* (boolean)
	Whether a missing LOCAL\_CONFIG\_FILE is an error. Default: true

# FILES

*PARLEY\_DATABASE\_FILE* (text)
	The database of priorities and usage. Keep it out of SPOOL, where condor\_preen deletes unknown files. A negotiator with a local name or a SPOOL of its own has another default; see parleyd(8). Default: $(SPOOL)/../parley/parley.db

*PARLEY\_MIRROR\_ACCOUNTANT* (boolean)
	Whether parleyd keeps ACCOUNTANT\_DATABASE\_FILE current, and takes it up when it is newer; for condor\_had. Default: false

*PARLEY\_HISTORY\_DAYS* (integer, at least 0)
	The days for which matches and reasons are kept for parley history and parley why --at. 0 keeps none. Default: 30

*PARLEY\_HISTORY\_MAX\_SIZE* (size, at least 0)
	The size of the database past which the oldest matches and reasons are dropped. 0 keeps none. Default: 500 Mb

*PARLEY\_SLOTS\_FILE* (text)
	The slot ads that parleyd reads before each cycle.

*PARLEY\_JOBS\_FILE* (text)
	The job ads that parleyd reads before each cycle.

*PARLEY\_PRIORITIES\_FILE* (text)
	Priorities that parleyd reads before each cycle. They win over stored ones.

*PARLEY\_MATCHES\_FILE* (text)
	The file that parleyd replaces with each cycle's JSON.

*NEGOTIATOR\_LOG* (text)
	The daemon's log. Default: $(LOG)/NegotiatorLog

*MAX\_NEGOTIATOR\_LOG* (size, at least 0)
	The size at which the log is rotated, such as 100 Mb. Default: $(MAX\_DEFAULT\_LOG)

*MAX\_NUM\_NEGOTIATOR\_LOG* (integer, at least 0)
	How many rotated logs are kept. Default: 1

*NEGOTIATOR\_MATCH\_LOG* (text)
	The log of matched and rejected requests, in HTCondor's format. Empty for none. Over files it is written only if this knob is set. Default: $(LOG)/MatchLog

*MAX\_NEGOTIATOR\_MATCH\_LOG* (size, at least 0)
	The size at which the log of matches is rotated. Default: $(MAX\_DEFAULT\_LOG)

*MAX\_NUM\_NEGOTIATOR\_MATCH\_LOG* (integer, at least 0)
	How many rotated logs of matches are kept. Default: 1

*LOGS\_USE\_TIMESTAMP* (boolean)
	Whether the log of matches has its times as seconds since 1970. Default: false

*DEBUG\_TIME\_FORMAT* (text)
	The format of the times in the log of matches, as for strftime(3).

# THE DAEMON

*NEGOTIATOR\_INTERVAL* (integer, at least 1)
	The usual seconds from the start of one cycle to the start of the next. Default: 60

*NEGOTIATOR\_MIN\_INTERVAL* (integer, at least 0)
	The least seconds from the start of one cycle to the start of the next. Default: 5

*NEGOTIATOR\_CYCLE\_DELAY* (integer, at least 0)
	The least seconds from the end of one cycle to the start of the next. Default: 20

*NEGOTIATOR\_NUM\_THREADS* (integer, at least 0)
	The threads that a cycle may use; 0 means one for each core. Default: 0

*NEGOTIATOR\_READ\_CONFIG\_BEFORE\_CYCLE* (boolean)
	Whether the configuration is read anew before each cycle. Default: false

*NEGOTIATOR\_MAX\_TIME\_PER\_CYCLE* (integer, at least 0)
	The seconds that one cycle may take. Default: 1200

*NEGOTIATOR\_MAX\_TIME\_PER\_SCHEDD* (integer, at least 0)
	The seconds that one schedd may take in a cycle. Default: 120

*NEGOTIATOR\_MAX\_TIME\_PER\_SUBMITTER* (integer, at least 0)
	The seconds that one submitter may take in a cycle. Default: 60

*NEGOTIATOR\_TIMEOUT* (integer, at least 0)
	The seconds to wait for a schedd. Default: 30

*QUERY\_TIMEOUT* (integer, at least 1)
	The seconds to wait for a collector. Default: 60

*PARLEY\_FULL\_FETCH\_INTERVAL* (integer, at least 0)
	The most seconds for which cycles in a large pool fetch only the slots that have changed. With 0, every cycle fetches all. Default: 600

*MATCH\_TIMEOUT* (integer, at least 0)
	The seconds for which a delivered match counts before its claim shows. Default: 120

*PARLEY\_CLAIM\_LIFE* (integer, at least 0)
	The seconds for which a claim under a grant takes new jobs. Unset, CLAIM\_WORKLIFE alone decides.

*PARLEY\_QUESTIONS\_PER\_MINUTE* (integer, at least 0)
	How often each user of each machine may ask parleyd through parley why. 0 refuses all. Default: 60

*PARLEY\_HTTP\_ADDRESS* (text)
	The host:port of the status page. It has no login, so use 127.0.0.1.

*PARLEY\_HTTP\_HOSTS* (list)
	Further host names under which the status page answers, such as an alias or a proxy's name. \* allows any.

*NEGOTIATOR\_NAME* (text)
	The negotiator's name in the pool.

*NEGOTIATOR\_ADDRESS\_FILE* (text)
	A file in which the daemon writes its address.

*NEGOTIATOR\_UPDATE\_INTERVAL* (integer, at least 1)
	The seconds between updates of the negotiator's own ad. Default: 300

*NEGOTIATOR\_UPDATE\_AFTER\_CYCLE* (boolean)
	Whether that ad is also updated after each cycle. Default: false

*NEGOTIATOR\_ADVERTISE\_ACCOUNTING* (boolean)
	Whether accounting ads go to the collector after each cycle. Default: true

*NEGOTIATION\_CYCLE\_STATS\_LENGTH* (integer, 0 to 100)
	How many cycles the negotiator's ad describes. Default: 3

*NEGOTIATOR\_ATTRS* (list)
	Macros that the negotiator's ad holds as attributes.

*NEGOTIATOR\_EXPRS* (list)
	More such macros.

*SYSTEM\_NEGOTIATOR\_ATTRS* (list)
	More such macros.

*STATISTICS\_WINDOW\_SECONDS* (integer, at least 1)
	The seconds over which RecentDaemonCoreDutyCycle and MonitorSelfCPUUsage are taken. Default: 1200

*DCSTATISTICS\_WINDOW\_SECONDS* (integer, at least -1)
	If positive, it takes the place of STATISTICS\_WINDOW\_SECONDS. Default: -1

# UNDER CONDOR_MASTER

*NEGOTIATOR\_ARGS* (text)
	The options with which condor\_master starts the negotiator; see parleyd(8).

*NOT\_RESPONDING\_TIMEOUT* (integer, at least 1)
	The default of NEGOTIATOR\_NOT\_RESPONDING\_TIMEOUT. Default: 3600

*NEGOTIATOR\_NOT\_RESPONDING\_TIMEOUT* (integer, at least 1)
	The seconds without a keep-alive after which condor\_master restarts the negotiator. Default: $(NOT\_RESPONDING\_TIMEOUT)

*DAEMON\_SHUTDOWN* (expression)
	When this holds in the negotiator's ad, the daemon stops and is not restarted. Its former name, DaemonShutdown, also works.

*DAEMON\_SHUTDOWN\_FAST* (expression)
	The same. Its former name, DaemonShutdownFast, also works.

# SECURITY

*ALLOW\_<level>* (list)
	The users and hosts that may send commands of that level.

*DENY\_<level>* (list)
	Those that may not, whatever else allows them.

*ALLOW\_CLIENT* (list)
	The servers that may be called, unless DENY\_CLIENT has them. Default: \*

*USE\_POOL\_USERNAME\_EQUIVALENT* (boolean)
	Whether an entry for the user condor is for condor\_pool too, and the other way round. Default: true

*LEGACY\_ALLOW\_SEMANTICS* (boolean)
	Whether unset lists for DAEMON are those for WRITE. Default: false

*SEC\_<level>\_AUTHENTICATION* (text)
	REQUIRED, PREFERRED, OPTIONAL or NEVER. The level CLIENT is for calling others. Unset, it is as for the level DEFAULT, else OPTIONAL.

*SEC\_<level>\_ENCRYPTION* (text)
	Likewise, for encryption.

*SEC\_<level>\_INTEGRITY* (text)
	Likewise, for integrity checks.

*SEC\_<level>\_NEGOTIATION* (text)
	With NEVER for CLIENT, other daemons are called without any security.

*SEC\_DEFAULT\_AUTHENTICATION\_METHODS* (list)
	The methods, best first. Parley has all but SCITOKENS. Default: FS,IDTOKENS,KERBEROS,SCITOKENS,SSL

*SEC\_<level>\_AUTHENTICATION\_METHODS* (list)
	The methods for one level.

*SEC\_<level>\_CRYPTO\_METHODS* (list)
	The ciphers. Parley always uses AES, so the list must have it.

*SEC\_DEFAULT\_SESSION\_DURATION* (integer, at least 1)
	The seconds that a session lasts. Default: 86400

*SEC\_<level>\_SESSION\_DURATION* (integer, at least 1)
	The same for one level.

*SEC\_DEFAULT\_SESSION\_LEASE* (integer, at least 0)
	The seconds that an unused session lasts; 0 for no limit. Default: 3600

*SEC\_<level>\_SESSION\_LEASE* (integer, at least 0)
	The same for one level.

*SEC\_USE\_FAMILY\_SESSION* (boolean)
	Whether the daemons of one condor\_master trust each other. Default: true

*SEC\_ENABLE\_MATCH\_PASSWORD\_AUTHENTICATION* (boolean)
	Whether a schedd is called over the session in its submitters' ads. Default: true

*SEC\_ENABLE\_REMOTE\_ADMINISTRATION* (boolean)
	Whether the collector's administrators are administrators of parleyd too. Default: true

*CERTIFICATE\_MAPFILE* (text)
	The file that turns the names that methods give into users.

*CERTIFICATE\_MAPFILE\_ASSUME\_HASH\_KEYS* (boolean)
	Whether a name in that file is literal unless it is written /pattern/. Otherwise each is a pattern. Default: false

*CONDOR\_IDS* (text)
	The UID.GID that parleyd acts as when root starts it, if not those of condor.

# AUTHENTICATION METHODS

*TRUST\_DOMAIN* (text)
	The issuer of the pool's tokens. Default: $(UID\_DOMAIN)

*SEC\_TOKEN\_DIRECTORY* (text)
	The folder of tokens to show to others.

*SEC\_TOKEN\_SYSTEM\_DIRECTORY* (text)
	The folder used if that is not set. The parley command looks in ~/.condor/tokens.d first. Default: $(ETC)/tokens.d

*SEC\_PASSWORD\_DIRECTORY* (text)
	The folder of signing keys. Default: $(ETC)/passwords.d

*SEC\_TOKEN\_POOL\_SIGNING\_KEY\_FILE* (text)
	The signing key named POOL. Default: $(SEC\_PASSWORD\_FILE)

*SEC\_TOKEN\_POOL\_SIGNING\_KEY\_IS\_PASSWORD* (boolean)
	Whether that key ends at its first NUL. Default: false

*SEC\_TOKEN\_MAX\_AGE* (integer)
	If positive, tokens issued more than so many seconds ago are refused. Default: -1

*SEC\_TOKEN\_REVOCATION\_EXPR* (expression)
	A token is refused unless this is false for its claims, such as sub, jti and iat. Its former name, SEC\_TOKEN\_BLACKLIST\_EXPR, also works.

*SEC\_PASSWORD\_FILE* (text)
	The pool's password, for the PASSWORD method. Default: $(SEC\_PASSWORD\_DIRECTORY)/POOL

*FS\_LOCAL\_DIR* (text)
	Where a caller makes its folder for the FS method, if not in /tmp.

*FS\_REMOTE\_DIR* (text)
	The same for FS\_REMOTE. It should be on a shared file system.

*FS\_ROOT\_TO\_CONDOR* (boolean)
	Whether root, by those methods, counts as the user that parleyd acts as. Unset, it is as in the installed HTCondor: true from 24.0.21, 24.12.21, 25.0.11 and 25.11.

*SEC\_FS\_ENFORCE\_CHANNEL\_BINDING* (boolean)
	Whether a caller names its folder after the server, and refuses one that is named after another. Default: true

*SEC\_CLAIMTOBE\_USER* (text)
	The name to claim, if not that of the process's user.

*SEC\_CLAIMTOBE\_INCLUDE\_DOMAIN* (boolean)
	Whether claimed names get UID\_DOMAIN. Unset, it is as in the installed HTCondor: true from 24.7.

*KERBEROS\_SERVER\_KEYTAB* (text)
	The keytab of parleyd, if not the system's.

*KERBEROS\_SERVER\_SERVICE* (text)
	The service that the pool's daemons are. Default: host

*KERBEROS\_SERVER\_PRINCIPAL* (text)
	The principal that parleyd calls as, if not that service at this host.

*KERBEROS\_SERVER\_USER* (text)
	The user that the service and that principal count as. Unset, the service is condor.

*KERBEROS\_MAP\_FILE* (text)
	Lines of REALM = domain. If it can be read, other realms are refused.

*AUTH\_SSL\_SERVER\_CERTFILE* (list)
	The certificates that callers are shown. Those that cannot be read are passed over. Default: /etc/pki/tls/certs/localhost.crt,$(AUTH\_SSL\_AUTOGENERATE\_CERTFILE)

*AUTH\_SSL\_SERVER\_KEYFILE* (list)
	Their keys, in the same order. Default: /etc/pki/tls/private/localhost.key,$(AUTH\_SSL\_AUTOGENERATE\_KEYFILE)

*AUTH\_SSL\_AUTOGENERATE\_CERTFILE* (text)
	Where HTCondor puts a certificate that it makes. Default: $(ETC)/hostcert.pem

*AUTH\_SSL\_AUTOGENERATE\_KEYFILE* (text)
	Where it puts the key. Default: $(ETC)/hostkey.pem

*AUTH\_SSL\_SERVER\_CAFILE* (list)
	The authorities for callers' certificates. The last file that can be read counts.

*AUTH\_SSL\_SERVER\_CADIR* (text)
	A folder of such authorities.

*AUTH\_SSL\_SERVER\_USE\_DEFAULT\_CAS* (boolean)
	Whether the system's authorities count for callers too. Default: true

*AUTH\_SSL\_CLIENT\_CERTFILE* (list)
	The certificates that servers are shown.

*AUTH\_SSL\_CLIENT\_KEYFILE* (list)
	Their keys, in the same order.

*AUTH\_SSL\_USE\_CLIENT\_PROXY\_ENV\_VAR* (boolean)
	Whether the file in X509\_USER\_PROXY is shown instead. Default: false

*AUTH\_SSL\_CLIENT\_CAFILE* (list)
	The authorities for servers' certificates. The last file that can be read counts.

*AUTH\_SSL\_CLIENT\_CADIR* (text)
	A folder of such authorities.

*AUTH\_SSL\_CLIENT\_USE\_DEFAULT\_CAS* (boolean)
	Whether the system's authorities count for servers too. Default: true

*SEC\_SYSTEM\_KNOWN\_HOSTS* (text)
	Servers' certificates that are trusted without an authority. The parley command looks in ~/.condor/known\_hosts first. Default: $(ETC)/known\_hosts

*SEC\_KNOWN\_HOSTS* (text)
	A file that is used instead of those two.

*SSL\_SKIP\_HOST\_CHECK* (boolean)
	Whether a server's certificate may be for another host. Default: false

*AUTH\_SSL\_REQUIRE\_CLIENT\_CERTIFICATE* (boolean)
	Whether SSL fails for a caller without a certificate. Default: false

*AUTH\_SSL\_REQUIRE\_CLIENT\_MAPPING* (boolean)
	Whether it fails for a certificate that the map file lacks. Default: false

*AUTH\_SSL\_ALLOW\_CLIENT\_PROXY* (boolean)
	Whether a caller may show a proxy certificate. Default: false

*AUTH\_SSL\_CIPHERLIST* (text)
	The ciphers of TLS 1.2, as OpenSSL writes them, if not its default.

# THE NETWORK

*COLLECTOR\_HOST* (list)
	The pool's collectors, each as host or host:port. Default: $(CONDOR\_HOST)

*COLLECTOR\_PORT* (integer, 0 to 65535)
	The port of a collector that is given without one. Default: 9618

*COLLECTOR\_ADDRESS\_FILE* (text)
	Where a collector on port 0 leaves its address. Default: $(LOG)/.collector\_address

*COLLECTOR\_HOST\_FOR\_NEGOTIATOR* (text)
	The host whose collector is asked first. Default: $(FULL\_HOSTNAME)

*NETWORK\_INTERFACE* (list)
	The addresses or interfaces, with wildcards, of which one is advertised. Default: \*

*BIND\_ALL\_INTERFACES* (boolean)
	Whether parleyd listens on the others too. Default: true

*ENABLE\_IPV4* (text)
	With false, IPv4 is not used. Default: auto

*ENABLE\_IPV6* (text)
	With false, IPv6 is not used. Default: auto

*PREFER\_IPV4* (boolean)
	Whether parleyd, started by hand, listens on IPv4 if it has both. Default: true

*LOWPORT* (integer, 0 to 65535)
	The lowest port to listen on and to call from. Those below 1024 are left out.

*HIGHPORT* (integer, 0 to 65535)
	The highest such port.

*IN\_LOWPORT* (integer, 0 to 65535)
	LOWPORT for listening.

*IN\_HIGHPORT* (integer, 0 to 65535)
	HIGHPORT for listening.

*OUT\_LOWPORT* (integer, 0 to 65535)
	LOWPORT for calling.

*OUT\_HIGHPORT* (integer, 0 to 65535)
	HIGHPORT for calling.

*NETWORK\_HOSTNAME* (text)
	This host's name, if not the one that the system gives.

*HOST\_ALIAS* (text)
	The name in parleyd's address, which SSL checks, if not this host's.

*TCP\_FORWARDING\_HOST* (text)
	A host that forwards parleyd's port, and is advertised in place of this one.

*PRIVATE\_NETWORK\_INTERFACE* (list)
	The address or interface at which the private network calls parleyd.

*PRIVATE\_NETWORK\_NAME* (text)
	Daemons in the network of this name are called at their private address, and without CCB. Default: $(FULL\_HOSTNAME)

*USE\_SHARED\_PORT* (boolean)
	Whether parleyd, started by hand, listens behind a shared port that is running. Default: true

*SHARED\_PORT\_DAEMON\_AD\_FILE* (text)
	Where the shared port leaves its address. Default: $(LOCK)/shared\_port\_ad

*DAEMON\_SOCKET\_DIR* (text)
	Where the shared port looks for daemons; auto means $(LOCK)/daemon\_sock. Default: auto

# IGNORED KNOBS

*NEGOTIATOR\_MATCHLIST\_CACHING* (false)
	Every match goes to the best slot as things then stand.

*PREEMPTION\_REQUIREMENTS\_STABLE* (false),
*PREEMPTION\_RANK\_STABLE* (false)
	Preemption is always judged afresh.

*NEGOTIATOR\_IGNORE\_JOB\_RANKS* (false)
	A job's Rank always counts.

*NEGOTIATOR\_CROSS\_SLOT\_PRIOS* (false)
	A slot is not given the priorities of its machine's other slots.

*STARTD\_AD\_REEVAL\_EXPR*
	Slots with WantAdRevaluate are treated like any others.

*ACCOUNTANT\_HOST*
	Accounting is part of the negotiator, as it is in HTCondor.

*MAX\_ACCOUNTANT\_DATABASE\_SIZE*
	The SQLite database needs no compacting.

*NEGOTIATOR\_INFORM\_STARTD* (false),
*NEGOTIATOR\_USE\_NONBLOCKING\_STARTD\_CONTACT*
	Parley never contacts a startd.

*NEGOTIATOR\_PREFETCH\_REQUESTS* (true),
*NEGOTIATOR\_PREFETCH\_REQUESTS\_MAX\_TIME*,
*NEGOTIATOR\_PREFETCH\_REQUESTS\_TIMEOUT*,
*NEGOTIATOR\_RESOURCE\_REQUEST\_LIST\_SIZE*
	Parley has all requests in hand before it decides.

*USE\_RESOURCE\_REQUEST\_COUNTS* (true)
	Like jobs are always taken together.

*NEGOTIATOR\_SOCKET\_CACHE\_SIZE*
	Parley has no cache of connections to size.

*NEGOTIATOR\_MAX\_TIME\_PER\_PIESPIN*
	A submitter's turn never waits for a schedd.

*NEGOTIATOR\_DEBUG* (D\_MATCH),
*NEGOTIATOR\_ACCOUNTANT\_LOG*,
*NEGOTIATOR\_AUDIT\_LOG*,
*NEGOTIATOR\_COMMAND\_LOG*,
*NEGOTIATOR\_CONFIG\_LOG*,
*NEGOTIATOR\_DAEMONCORE\_LOG*,
*NEGOTIATOR\_ERROR\_LOG*,
*NEGOTIATOR\_HOSTNAME\_LOG*,
*NEGOTIATOR\_JOB\_LOG*,
*NEGOTIATOR\_MACHINE\_LOG*,
*NEGOTIATOR\_NETWORK\_LOG*,
*NEGOTIATOR\_PROTOCOL\_LOG*,
*NEGOTIATOR\_SECURITY\_LOG*,
*NEGOTIATOR\_STATS\_LOG*,
*NEGOTIATOR\_STATUS\_LOG*
	Parley's log has no debug categories.

*NEGOTIATOR\_LOCK*,
*NEGOTIATOR\_LOG\_KEEP\_OPEN* (true),
*TRUNC\_NEGOTIATOR\_LOG\_ON\_OPEN* (false),
*TRUNC\_NEGOTIATOR\_MATCH\_LOG\_ON\_OPEN* (false)
	parleyd appends to its log file, and takes no lock on it.

*CLASSAD\_USER\_MAPFILE\_GROUP\_PREFIX*,
*CLASSAD\_USER\_MAPDATA\_GROUP\_PREFIX*
	A map named GROUP\_PREFIX does not put submitters into groups.

*PRIORITY\_FACTOR\_AUTHORIZATION*,
*CLASSAD\_USER\_MAPFILE\_PRIORITY\_FACTOR\_AUTHORIZATION*,
*CLASSAD\_USER\_MAPDATA\_PRIORITY\_FACTOR\_AUTHORIZATION*
	Only administrators may set a priority factor.

*NEGOTIATOR\_DAEMON\_AD\_FILE*,
*NEGOTIATOR\_DAEMON\_HISTORY*
	parleyd writes its own ad to no file.

*NEGOTIATOR\_SUPER\_ADDRESS\_FILE*
	parleyd has one command port, which answers during cycles too.

*NEGOTIATOR\_USE\_SHARED\_PORT*
	NEGOTIATOR.USE\_SHARED\_PORT does the same.

*SEC\_NEGOTIATOR\_<level>\_SESSION\_DURATION*
	The prefix NEGOTIATOR. before the usual knob does the same.

*NEGOTIATOR\_TIMEOUT\_MULTIPLIER* (0)
	Timeouts are used as they are written.

*NEGOTIATOR\_MAX\_FILE\_DESCRIPTORS*
	parleyd keeps the limit on open files that it was started with.

*NEGOTIATOR\_DEBUG\_WAIT* (false)
	parleyd does not wait for a debugger.

# IGNORED KNOBS THAT OTHER DAEMONS READ TOO

*STRICT\_CLASSAD\_EVALUATION* (false)
	A name that an ad lacks is always sought in the other ad.

*CLASSAD\_USER\_LIBS*,
*CLASSAD\_USER\_PYTHON\_MODULES*
	Parley loads no ClassAd functions, so a call to one of them gives error.

*CLASSAD\_ENABLE\_USER\_HOME* (false)
	userHome() never looks up an account.

*PLUGINS*,
*PLUGIN\_DIR*
	Parley loads no plug-ins.

*CLASSAD\_USER\_MAP\_PREFIX\_<map>* (false)
	A key in a user map must fit the whole name, and not just its start.

*SHUTDOWN\_GRACEFUL\_TIMEOUT*
	parleyd always stops within seconds.

*STARTD\_RESOURCE\_PREFIX* (slot)
	A slot is not given the priorities of its machine's other slots.

*ENABLE\_RUNTIME\_CONFIG* (false),
*ENABLE\_PERSISTENT\_CONFIG* (false)
	parleyd neither takes nor reads settings made with condor\_config\_val -set or -rset.

*USER\_CONFIG\_FILE*
	Parley reads no user's own configuration file.

*CCB\_ADDRESS*,
*CCB\_REQUIRED\_TO\_START* (false)
	parleyd calls others through CCB, but does not register with a broker itself.

*CCB\_CLIENT\_STREAMING* (false)
	A daemon behind CCB must call parleyd back; the broker relays nothing.

*NEGOTIATOR\_HOST*
	parleyd does not choose its port by this, and parley asks the collector where it is.

*COLLECTOR\_IP\_ADDR*,
*CM\_IP\_ADDR*
	Only COLLECTOR\_HOST names the collectors.

*HAD\_USE\_PRIMARY* (true),
*DEAD\_COLLECTOR\_MAX\_AVOIDANCE\_TIME*
	The collector on this host is asked first, and one that has failed is passed over for 15 minutes.

*UPDATE\_COLLECTOR\_WITH\_TCP* (true),
*WANT\_UDP\_COMMAND\_SOCKET* (false),
*UDP\_NETWORK\_FRAGMENT\_SIZE*,
*UDP\_LOOPBACK\_FRAGMENT\_SIZE*,
*MAX\_UDP\_MSGS\_PER\_CYCLE*
	Parley uses only TCP.

*ADVERTISE\_IPV4\_FIRST*,
*PREFER\_OUTBOUND\_IPV4*,
*IGNORE\_TARGET\_PROTOCOL\_PREFERENCE*,
*IGNORE\_DNS\_PROTOCOL\_PREFERENCE*
	Only ENABLE\_IPV4, ENABLE\_IPV6 and PREFER\_IPV4 choose between the protocols.

*NO\_DNS* (false),
*DNS\_CACHE\_REFRESH*,
*USE\_COLLECTOR\_HOST\_CNAME*
	The names of other hosts always go to the system's resolver, and are not made up from addresses.

*TIMEOUT\_MULTIPLIER* (0)
	Timeouts are used as they are written.

*TCP\_KEEPALIVE\_INTERVAL*,
*SOCKET\_LISTEN\_BACKLOG*,
*ALWAYS\_REUSEADDR* (true)
	The options of sockets are fixed.

*MAX\_FILE\_DESCRIPTORS*,
*NETWORK\_MAX\_PENDING\_CONNECTS*
	parleyd keeps the limit on open files that it was started with.

*SCITOKENS\_<setting>*,
*SEC\_SCITOKENS\_<setting>*
	Parley does not have the method SCITOKENS.

*USE\_VOMS\_ATTRIBUTES* (false)
	Parley reads no VOMS attributes from certificates.

*SEC\_ENABLE\_TOKEN\_FETCH* (false),
*SEC\_ENABLE\_TOKEN\_REQUEST* (false),
*SEC\_ENABLE\_SCITOKEN\_EXCHANGE* (false),
*SEC\_ISSUED\_TOKEN\_EXPIRATION*,
*SEC\_TOKEN\_ISSUER\_KEY* (POOL),
*SEC\_TOKEN\_FETCH\_ALLOWED\_SIGNING\_KEYS*,
*SEC\_TOKEN\_REQUEST\_LIFETIME*,
*SEC\_TOKEN\_REQUEST\_LIMITS*,
*TOKEN\_REQUEST\_AUTO\_APPROVE\_MAX\_LIFETIME*
	parleyd neither issues tokens nor asks for them.

*SEC\_USE\_TOKENS\_DATABASE* (false)
	A token is judged by its own claims, and looked up in no database.

*SEC\_ACCEPT\_CAPABILITY\_TOKENS* (false)
	A token's scopes only limit the rights of its user.

*SEC\_<level>\_AUTHENTICATION\_TIMEOUT*,
*PASSWORD\_AUTHENTICATION\_TIMEOUT*,
*SEC\_TCP\_SESSION\_DEADLINE*,
*SEC\_TCP\_SESSION\_TIMEOUT*,
*SEC\_SESSION\_DURATION\_SLOP*,
*SEC\_ENABLE\_RESUME\_SERVER\_RESPONSE* (true),
*SEC\_USE\_LOW\_DATA\_MODE* (false)
	A handshake's form and its time limit cannot be set.

*BOOTSTRAP\_SSL\_SERVER\_TRUST* (false)
	parleyd never trusts a certificate because it is the first that it sees.

*FS\_ALLOW\_UNSAFE* (false)
	By the method FS, a caller must make a folder; a file will not do.

*DISABLE\_AUTHENTICATION\_IP\_CHECK* (true)
	A caller's address is held only to the lists of ALLOW and DENY.

*USERID\_MAP*
	Accounts are always looked up in the system.

*ALL\_DEBUG*,
*DEFAULT\_DEBUG*,
*SEC\_DEBUG\_PRINT\_KEYS* (false)
	Parley's log has no debug categories.

*LOG\_TO\_SYSLOG* (false),
*LOCK\_DEBUG\_LOG\_TO\_APPEND* (false),
*TOUCH\_LOG\_INTERVAL*
	parleyd appends to its log file, and takes no lock on it.

*STATISTICS\_TO\_PUBLISH*,
*STATISTICS\_TO\_PUBLISH\_LIST*,
*DCSTATISTICS\_TIMESPANS*,
*STATISTICS\_WINDOW\_QUANTUM*,
*STATISTICS\_WINDOW\_QUANTUM\_DAEMONCORE*,
*STATISTICS\_WINDOW\_QUANTUM\_DC*
	Of the statistics in parleyd's ad, only the window can be chosen.

*CREATE\_CORE\_FILES*,
*DROP\_CORE\_ON\_RECONFIG* (false),
*ABORT\_ON\_EXCEPTION* (false),
*EXCEPT\_ON\_ERROR* (false)
	The system's settings decide on core files, and parleyd makes none on purpose.

*MAX\_ACCEPTS\_PER\_CYCLE*,
*SHARED\_ENDPOINT\_MAX\_ACCEPTS\_PER\_CYCLE*,
*MAX\_TIMER\_EVENTS\_PER\_CYCLE*,
*MAX\_TIME\_SKIP*,
*NONBLOCKING\_COLLECTOR\_UPDATE* (true),
*ENABLE\_CLASSAD\_CACHING* (true)
	Parley has an event loop and a store of expressions of its own.

*CONDOR\_FSYNC* (true),
*CLASSAD\_LOG\_STRICT\_PARSING* (true)
	Accounts are always synced to disk, and a damaged file of them is refused.

# SEE ALSO

*parley*(1), *parleyd*(8)
