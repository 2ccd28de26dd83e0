parleyd(8)

# NAME

parleyd - the negotiator of an HTCondor pool

# SYNOPSIS

*parleyd* [*-f*] [*-t*] [*--config* _FILE_] [*-local-name* _NAME_] [_OPTION_]...

# DESCRIPTION

*parleyd* takes the place of *condor_negotiator* in the pool at *COLLECTOR_HOST*.
Set *NEGOTIATOR* to its path, and *condor_master* starts it. _docs/migration.md_
has the steps, and says how the priorities of *condor_negotiator* are imported.

A cycle starts every *NEGOTIATOR_INTERVAL* seconds, and sooner when a schedd asks
for one. It never starts sooner than *NEGOTIATOR_MIN_INTERVAL* after the start of
the last cycle, or *NEGOTIATOR_CYCLE_DELAY* after the end of that cycle. A cycle
that finds no collector is tried again after a second, and then at doubling
intervals of up to 16 seconds. _docs/live-pools.md_ says what a cycle does.

If root starts it, *parleyd* acts as the pool's user, which is *CONDOR_IDS* or
else _condor_. Its files belong to that user, and all local users can read them.

# UNDER CONDOR_MASTER

*parleyd* sends the master a keep-alive at the start, and then about three times
in each *NEGOTIATOR_NOT_RESPONDING_TIMEOUT*. When none has come for that long, the
master kills *parleyd* and starts it again.

Keep-alives go on during a cycle, and while no collector answers. They stop if the
daemon is frozen. They also stop, with an error in the log, while a cycle has run
for longer than *NEGOTIATOR_MAX_TIME_PER_CYCLE* plus ten times *QUERY_TIMEOUT* for
each collector. When *parleyd* negotiates over files, it sends no keep-alives.

*DAEMON_SHUTDOWN* and *DAEMON_SHUTDOWN_FAST* are evaluated in the Negotiator ad at
each update. If either is true, *parleyd* stops and the master does not restart it.

# COMMANDS

*parleyd* answers these commands at any time, even during a cycle.

*condor_userprio*
	Showing needs READ rights, and changing ADMINISTRATOR rights. Each change is
	logged with who made it. The tool reports a bad name or value only for
	*-setfactor*; for the other options, see the log. A group's factor is set in
	the configuration, and not with this tool. The leases that *-duration* sets
	from HTCondor 25.11 on are supported, but *PRIORITY_FACTOR_AUTHORIZATION* is
	not. *-negotiator -long -legacy* also shows the use of each concurrency limit,
	as *ConcurrencyLimit\_*_name_.

*condor_reschedule*
	Ask for a cycle.

*condor_reconfig*, *condor_off*, *condor_restart*
	The first acts like *SIGHUP*, and the other two like *SIGTERM*.

*condor_config_val -negotiator*
	Show any macro as it is in force, also with *-verbose*, *-dump* and *-summary*,
	or through Python's *RemoteParam*. As in HTCondor, READ rights are enough, so
	keep secrets out of the configuration. The defaults that it shows are Parley's,
	and the defaults of other daemons' knobs are missing. *parleyd* does not count
	how often a macro is used, so *-unused* shows every macro. *-set* and *-rset*
	are not supported.

	*parley whatif* and *parley snapshot* get all the knobs that decide matches in
	one reply, together with the macros that *NEGOTIATOR_MATCH_EXPRS* names.

*condor_fetchlog -negotiator*
	Send an administrator the log _NEGOTIATOR_ or _NEGOTIATOR_MATCH_, or an older
	one such as _NEGOTIATOR.1_. For other logs and for histories, ask the master.

*parley why*
	Answer from the last cycle, as often as *PARLEY_QUESTIONS_PER_MINUTE* allows.

*condor_status -negotiator -direct*, *condor_ping*
	Show the Negotiator ad, and test rights.

Requests for tokens are not supported.

# ADS

*parleyd* sends its ads to every collector. A collector that is slow or down
delays nothing else.

The Negotiator ad goes out every *NEGOTIATOR_UPDATE_INTERVAL* seconds, and after
the first cycle. With *NEGOTIATOR_UPDATE_AFTER_CYCLE* it goes out after every
cycle. It describes the latest *NEGOTIATION_CYCLE_STATS_LENGTH* cycles.

The ad's name is *NEGOTIATOR_NAME*, or else the local name. _@host_ is added to a
name that has no _@_. If neither is set, the name is the host's, or _user@host_ in
a personal pool.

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
*NEGOTIATOR_ADVERTISE_ACCOUNTING* is false. A submitter gets no ad if its account
is the same as a new submitter's and it has used nothing for a day.
*condor_userprio -allusers* still shows it.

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
file is missing or read-only, nobody can act on the matches, so cycles are stored
without their matches and preemptions. If the write fails for another cause, such
as a full disk, the cycle has already been stored with them, and the failure is
only logged.

If an ad file is missing or damaged, or its last line has no line end, the cycle
is skipped: the log says why, and the database and the matches file stay as they
were. A file that is cut short between two lines looks whole, so write each dump
under another name and rename it into place. A slots file without ads counts as an
empty pool, with a warning in the log and on the status page.

# STATUS PAGE

With *PARLEY_HTTP_ADDRESS* set to _host_:_port_, *parleyd* serves a read-only
status page over HTTP, with a health check at */healthz* and metrics for Prometheus
at */metrics*. The page has no login, so bind it to loopback, as in
_127.0.0.1:9680_. See _docs/status-page.md_ and _docs/metrics.md_.

# OPTIONS

Options take one dash or two. *condor_master* passes on those in
*NEGOTIATOR_ARGS*. *condor_negotiator*'s options *-background*, *-dynamic*, *-kill*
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
	Withdraw the ads and stop. *parleyd* waits at most three seconds for that and
	for a running cycle. The database and the matches file are never left half written.
	*parleyd* also stops if the *condor_master* that started it is gone.

# LOG

The log is *NEGOTIATOR_LOG*, by default _$(LOG)/NegotiatorLog_. When it reaches
the size *MAX_NEGOTIATOR_LOG* (0 for no limit) it is renamed _NegotiatorLog.1_;
*MAX_NUM_NEGOTIATOR_LOG* old files are kept. Rotation by time and logging to
syslog are not supported.

If standard error is a terminal, the log goes there too. If the configuration sets
none of *NEGOTIATOR_LOG*, *LOG* and *LOCAL_DIR*, it goes only to standard error.

_docs/troubleshooting.md_ explains the lines of the log.

*NEGOTIATOR_MATCH_LOG*, by default _$(LOG)/MatchLog_, gets a line for each match
and each rejected request; see _docs/history.md_.

# FILES

_$(SPOOL)/../parley/parley.db_
	The default *PARLEY_DATABASE_FILE*. A negotiator with a local name or a *SPOOL*
	of its own has another default; see _docs/database.md_. *parley config
	PARLEY_DATABASE_FILE* prints the place.

*NEGOTIATOR_ADDRESS_FILE*
	If set, it holds the address, version and platform while *parleyd* runs.

# EXIT STATUS

0 after a signal to stop, 1 if it cannot start, 2 for a bad command line, and 99
after *DAEMON_SHUTDOWN*.

# EXAMPLES

On a central manager that has the Debian package:

```
NEGOTIATOR = /usr/sbin/parleyd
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

Names such as _docs/why.md_ are pages of Parley's manual, which is installed in
_share/doc/parley_. Its contents are in _docs/README.md_, and _docs/glossary.md_
defines the terms.
