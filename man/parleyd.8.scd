parleyd(8)

# NAME

parleyd - the negotiator of an HTCondor pool

# SYNOPSIS

*parleyd* [*-f*] [*-t*] [*--config* _FILE_] [*-local-name* _NAME_] [_OPTION_]...

# DESCRIPTION

*parleyd* takes the place of *condor_negotiator* in the pool at *COLLECTOR_HOST*.
Set *NEGOTIATOR* to its path, and *condor_master* starts it.

A cycle starts every *NEGOTIATOR_INTERVAL* seconds, and sooner when a schedd asks
for one. It never starts within *NEGOTIATOR_MIN_INTERVAL* of the last one's start
or *NEGOTIATOR_CYCLE_DELAY* of its end. A cycle that finds no collector is tried
again after a second, and then at doubling intervals of up to 16 seconds.

In a pool of 5,000 slots or more, most cycles fetch only the slots that have
changed, and some also list all names to find those that have gone. All are
fetched at least every *PARLEY_FULL_FETCH_INTERVAL* seconds; set it to 0 to fetch
all in every cycle.

Started as root, *parleyd* acts as the pool's user: *CONDOR_IDS*, or else
_condor_. Its files belong to that user, and all local users can read them.

# UNDER CONDOR_MASTER

*parleyd* sends the master a keep-alive at the start, and then about three times
in each *NEGOTIATOR_NOT_RESPONDING_TIMEOUT*. When none has come for that long, the
master kills *parleyd* and starts it again.

Keep-alives go on during a cycle, and while no collector answers. They stop if the
daemon is frozen. They also stop, with an error in the log, while a cycle has run
for longer than *NEGOTIATOR_MAX_TIME_PER_CYCLE* plus ten times *QUERY_TIMEOUT* for
each collector. Over files there are none.

*DAEMON_SHUTDOWN* and *DAEMON_SHUTDOWN_FAST* are evaluated in the Negotiator ad at
each update. If either is true, *parleyd* stops and the master does not restart it.

# MOVING IN

If *PARLEY_DATABASE_FILE* has never held a cycle or an account, *parleyd* imports
*ACCOUNTANT_DATABASE_FILE* at the start and leaves that file as it was. If the
file is damaged, *parleyd* names the line and does not start.

If the file is newer than the database at a later start, because the pool went
back to *condor_negotiator* meanwhile, *parleyd* warns and keeps its database.
Use *parley db import* to take the file's priorities.

With *PARLEY_MIRROR_ACCOUNTANT*, for pools that fail over with *condor_had*, it
instead takes the file up whenever it is newer than the database, and rewrites it
after each cycle.

# COMMANDS

These are answered during cycles too.

*condor_userprio*
	Showing needs READ rights, and changing ADMINISTRATOR rights. Each change is
	logged with who made it. The tool hears of a bad name or value only for
	*-setfactor*; for other options, see the log. A group's factor is set in the
	configuration. The leases that *-duration* sets from HTCondor 25.11 on are
	supported; *PRIORITY_FACTOR_AUTHORIZATION* is not. *-negotiator -long -legacy*
	also shows the use of each concurrency limit, as *ConcurrencyLimit\_*_name_.

*condor_reschedule*
	Ask for a cycle.

*condor_reconfig*, *condor_off*, *condor_restart*
	Act like *SIGHUP* and *SIGTERM*.

*condor_config_val -negotiator*
	Show any macro as it is in force, also with *-verbose*, *-dump* and *-summary*,
	or through Python's *RemoteParam*. As in HTCondor, READ rights are enough, so
	keep secrets out of the configuration. The defaults are Parley's; those of
	other daemons' knobs are missing. Uses are not counted, so *-unused* shows
	every macro. *-set* and *-rset* are not supported.

	*parley whatif* and *parley snapshot* get all the knobs that decide in one
	reply, with the macros that *NEGOTIATOR_MATCH_EXPRS* names.

*condor_fetchlog -negotiator*
	Send an administrator the log _NEGOTIATOR_ or _NEGOTIATOR_MATCH_, or an older
	one such as _NEGOTIATOR.1_. For other logs and for histories, ask the master.

*parley why*
	Answer from the last cycle, as often as *PARLEY_QUESTIONS_PER_MINUTE* allows.

*condor_status -negotiator -direct*, *condor_ping*
	Show the Negotiator ad, and test rights.

Requests for tokens are not supported.

# ADS

Every collector gets the ads; one that is slow or away delays nothing else.

The Negotiator ad goes out every *NEGOTIATOR_UPDATE_INTERVAL* seconds and after
the first cycle, or after each with *NEGOTIATOR_UPDATE_AFTER_CYCLE*. It describes
the latest *NEGOTIATION_CYCLE_STATS_LENGTH* cycles. Its name is *NEGOTIATOR_NAME*
or else the local name, followed by _@host_ unless it has an _@_. Without either
it is the host's name, or _user@host_ in a personal pool.

It has the statistics of *condor_negotiator* that *htcondor cm status*,
*condor_top* and Ganglia read, and the macros that *NEGOTIATOR_ATTRS* names. A
macro cannot replace one of the daemon's own attributes. *STATISTICS_TO_PUBLISH*
adds nothing, so *condor_top* has no table of run times.

*RecentDaemonCoreDutyCycle*
	The share of the last *STATISTICS_WINDOW_SECONDS* that went to cycles and
	commands. Near 1, cycles follow each other without a pause, or one is stuck.
	Commands are answered even then.

*MonitorSelfCPUUsage*
	The percentage of one core that all threads used in that time.

*LastNegotiationCyclePhase1Duration0*, and so on
	Phase 1 fetches ads from the collector. Phase 2 reads and stores the accounts
	and indexes the slots. Phase 4 fetches requests, matches and delivers. Phase 3,
	in which *condor_negotiator* sorts submitters, is always 0.

Accounting ads go out after each cycle and each change, unless
*NEGOTIATOR_ADVERTISE_ACCOUNTING* is false. A submitter has none if it is like a
newcomer and has used nothing for a day; *condor_userprio -allusers* shows it.

# NEGOTIATING OVER FILES

With *PARLEY_SLOTS_FILE* and *PARLEY_JOBS_FILE* set, *parleyd* talks to no other
daemon and stays the user that started it. Changing between files and a live
pool takes a restart.

Every *NEGOTIATOR_INTERVAL* seconds it reads *PARLEY_SLOTS_FILE* (the
output of *condor_status -long*) and *PARLEY_JOBS_FILE* (that of
*condor_q -allusers -long*), negotiates, stores usage in
*PARLEY_DATABASE_FILE*, and replaces *PARLEY_MATCHES_FILE* with the JSON of
*parley cycle --json*. A reader of that file sees one whole cycle, never part of
one. If *PARLEY_PRIORITIES_FILE* is set, it is read too, and its values win over
stored ones.

A match is a proposal for another program to act on. It is charged to its
submitter once the slots file shows it as a claim. While the folder of the matches
file is missing or read-only, cycles are stored without their matches and
preemptions. A write that fails for another cause, such as a full disk, comes too
late for that, and is only logged.

If an ad file is missing or damaged, or its last line has no line end, the cycle
is skipped: the log says why, and the database and the matches file stay as they
were. A file that is cut short between two lines looks whole, so write each dump
under another name and rename it into place. A slots file without ads counts as an
empty pool, with a warning in the log and on the status page.

# STATUS PAGE

With *PARLEY_HTTP_ADDRESS* set to _host_:_port_, *parleyd* serves a read-only page
over HTTP. It has no login, so bind it to loopback, as in _127.0.0.1:9680_.

*/*
	The groups' use against quota and allocation, use and cycle times over time,
	and idle jobs by reason.

*/why?job=*_12.3_
	What the last cycle recorded of a job. In a live pool the schedds are asked
	for the job's state and autocluster.

*/healthz*
	200 while cycles succeed. 503, with the cause, if the last cycle failed or
	could not be stored, or none has finished for three intervals and at least ten
	minutes.

*/metrics*
	The groups' resources and the last cycle's figures, for Prometheus.

If it cannot listen there, *parleyd* does not start. *SIGHUP* moves the page to a
new address; if that fails, the old settings stay.

# OPTIONS

Options take one dash or two. *condor_master* passes on those in
*NEGOTIATOR_ARGS*. Of *condor_negotiator*'s, *-background*, *-dynamic*, *-kill*
and *-z* are refused.

*--config* _FILE_
	The configuration. Without it, *CONDOR_CONFIG* and then HTCondor's usual
	places are tried.

*--local-name* _NAME_
	Let knobs prefixed with _NAME_. override the others.

*-n*, *--name* _NAME_
	The name in the pool, in place of *NEGOTIATOR_NAME*. As with
	*condor_negotiator*, any option that begins with *-n* means this.

*-p*, *--port* _PORT_
	Take commands on this TCP port.

*--sock* _NAME_
	Take commands under this name behind the shared port.

*--log* _FOLDER_
	The folder of the logs, in place of *LOG*. *-l* means this if its value has a
	slash, and otherwise *--local-name*.

*-a*, *--append* _TEXT_
	Add a dot and _TEXT_ to the name of *NEGOTIATOR_LOG*.

*--pidfile* _FILE_
	Keep the process id in this file.

*-r*, *--runfor* _MINUTES_
	Stop after this time.

*-q*, *--quiet*
	Has no effect.

*-f*, *--foreground*
	Stay in the foreground, as *parleyd* always does.

*-t*, *--terminal*
	Log to standard error too.

*--version*, *--help*
	Show the version, or the options.

# SIGNALS

*SIGHUP*
	Read the configuration again and ask for a cycle. If the new settings are bad,
	the log says why and nothing changes. With
	*NEGOTIATOR_READ_CONFIG_BEFORE_CYCLE* the configuration is also read before
	each cycle.

*SIGTERM*, *SIGQUIT*, *SIGINT*
	Withdraw the ads and stop. That and a running cycle get three seconds to
	finish. The database and the matches file are never left half written.
	*parleyd* also stops if the *condor_master* that started it is gone.

# LOG

The log is *NEGOTIATOR_LOG*, by default _$(LOG)/NegotiatorLog_. When it reaches
the size *MAX_NEGOTIATOR_LOG* (0 for no limit) it is renamed _NegotiatorLog.1_;
*MAX_NUM_NEGOTIATOR_LOG* old files are kept. Rotation by time and logging to
syslog are not supported.

The log also goes to standard error if that is a terminal, and only there if the
configuration sets none of *NEGOTIATOR_LOG*, *LOG* and *LOCAL_DIR*.

Each cycle adds one line. A warning is logged when it first appears, and again
only after a cycle without it.

*NEGOTIATOR_MATCH_LOG*, by default _$(LOG)/MatchLog_, gets a line for each match
and each rejected request, in the format of *condor_negotiator*. Once it has
reached *MAX_NEGOTIATOR_MATCH_LOG* it is renamed _MatchLog.old_. Over files it is
written only if the knob is set.

# FILES

_$(SPOOL)/../parley/parley.db_
	The default *PARLEY_DATABASE_FILE*. With *--local-name* _NAME_ the file is
	_parley-name.db_. If the negotiator's *SPOOL* lies inside the pool's, the
	folder is beside the pool's. *parley config PARLEY_DATABASE_FILE* prints the
	place. Keep the database out of *SPOOL*, where *condor_preen* deletes files
	that it does not know; *parleyd* warns of that, and moves a default one out.
	Started as root, *parleyd* makes the folder for the pool's user. Otherwise
	that user must be able to make it, or own it already. A second *parleyd* on
	the same database is refused. Cycles that cannot be stored, as on a full disk,
	are held in memory until they can.

*NEGOTIATOR_ADDRESS_FILE*
	If set, it holds the address, version and platform while *parleyd* runs.

# EXIT STATUS

0 after a signal to stop, 1 if it cannot start, 2 for a bad command line, and 99
after *DAEMON_SHUTDOWN*.

# EXAMPLES

On a central manager:

```
NEGOTIATOR = /usr/local/sbin/parleyd
```

Over files:

```
PARLEY_SLOTS_FILE = /var/lib/parley/slots.ads
PARLEY_JOBS_FILE = /var/lib/parley/jobs.ads
PARLEY_MATCHES_FILE = /var/lib/parley/matches.json
PARLEY_DATABASE_FILE = /var/lib/parley/parley.db
NEGOTIATOR_INTERVAL = 30
```

# SEE ALSO

*parley*(1), *parley-knobs*(5)
