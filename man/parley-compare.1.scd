parley-compare(1)

# NAME

parley-compare - run a saved pool through condor_negotiator and Parley

# SYNOPSIS

*parley-compare* [_OPTION_]... _SNAPSHOT_

*parley-compare* [_OPTION_]... *--config* _FILE_ *--slots* _FILE_ *--jobs* _FILE_

# DESCRIPTION

*parley-compare* runs one cycle of the installed *condor_negotiator* and one of
*parley cycle --plain-pslots* on the same pool. It says whether every job gets
the same slot and preempts the same submitter. If not, it lists the groups,
submitters and jobs that differ, each with a cause. _SNAPSHOT_ is a folder that
*parley snapshot* wrote.

The result goes to standard output; progress and warnings go to standard error.

# OPTIONS

*--config* _FILE_, *--slots* _FILE_, *--jobs* _FILE_, *--priorities* _FILE_, *--submitters* _FILE_
	As for *parley cycle*, but they must be plain files. Each replaces the
	snapshot's.

*--local-name* _NAME_
	Let knobs prefixed with _NAME_. override the others.

*--now* _EPOCH_
	The time that expressions see. By default it is the slots' latest
	*LastHeardFrom*, or else the present.

*--htcondor* _DIR_
	The folder of *condor_negotiator* and *condor_collector*, or their prefix.
	By default they are sought on the *PATH*, in _sbin_ beside its folders, and
	in _/usr/sbin_. The knob *NEGOTIATOR* plays no part, so it may name *parleyd*.

*--timeout* _SECONDS_
	Give up after this long. The default is 3600. If both first cycles have run,
	their differences are still shown. Without its match list,
	*condor_negotiator* can take minutes for 10,000 slots.

*--keep* _DIR_
	Work in this new folder and keep it. Each run of *condor_negotiator* leaves
	its logs in _htcondor-1_, _htcondor-2_ and so on.

*--shared-loopback*
	Do without a private network; see CONFINEMENT.

*--json*
	Print JSON, with every difference. The text shows 20 rows of each table.

*--quiet*
	Show no progress.

# CAUSES

While the two differ, they are run again with the following changes, each on top
of those before it. A difference is put down to the change after which it never
appears again. So a difference that has several causes shows the last of them.

*match_list*
	*NEGOTIATOR_MATCHLIST_CACHING* is turned off. That also removes the match list's
	own order for slots of equal rank.

*tie*
	HTCondor is given the slots and the submitters in Parley's order, which matters
	only where ranks or priorities are equal.

*group_sort_expr*
	If *GROUP_SORT_EXPR* is not set, Parley gets HTCondor's default. A snapshot
	holds that default as if it were set. A note then says how many jobs Parley's
	own default would move.

*policy*
	The policies that HTCondor lacks are turned off.

*ignored_knob*
	A knob that Parley ignores is removed.

*htcondor_fault*
	A knob under which HTCondor 23.9.6 has a known fault is removed. That takes
	away more than the fault, so this cause is only likely.

*unexplained*
	The two still differ after all of these.

# CONFINEMENT

The command starts a collector and a negotiator of its own, and itself stands in
for the schedds. It never contacts the real pool.

- The daemons read no configuration file and no *\_CONDOR\_* variable of yours.
  They get the values of the knobs that decide, and nothing that names a host, a
  program or a place to write. User maps are copied.
- Every address in the slot and submitter ads is replaced by one on loopback,
  and claim ids are made up.
- They run in a network namespace that has only a loopback of its own, which
  other users cannot reach.
- They run as you. If you are root, they run under a user id that has no account.
- Their files are in a private folder under *TMPDIR*, which needs room for about
  twice the snapshot. The daemons and the folder go when the command ends or is
  interrupted. After SIGKILL the daemons still end, but the folder stays.

Where the system forbids a network namespace, as many containers do, the command
stops. With *--shared-loopback* the daemons listen on the machine's 127.0.0.1
instead, without authentication. Other users of the machine could then read the
ads, or advertise daemons for the negotiator to call.

The configuration is read by *parley*(1), which like HTCondor's tools runs any
command that it includes. A snapshot's configuration includes none.

# LIMITS

Parallel jobs and grants are left out on both sides, with a note. The schedds
are imitated, so what a real one does with a match is not compared. Neither are
time limits on a cycle, the decay of priorities, or security. HTCondor's
*NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD* goes by the present, not by *--now*.

A schedd that has only IPv6 counts on both sides as having IPv4 too, with a note.
In HTCondor, an expression that reads an address sees the replaced one.

A pool may have up to 1,000 schedds, and a knob's value may be up to 128 KiB long.
The command has been run with HTCondor 23.9.6 only.

# JSON

*verdict*
	*agree*, *explained* or *unexplained*.

*htcondor_version*, *now*, *slots*, *idle_jobs*
	What was compared.

*matches*
	The numbers made by *htcondor* and by *parley*.

*groups*, *submitters*
	Those whose numbers of matches differ, each with *name*, *htcondor*, *parley*
	and *cause*.

*jobs*
	Those that differ, each with *job*, *schedd*, *submitter* and *cause*. Its
	*htcondor* and *parley* have *slot* and *preempts*, or are null if it stays idle.

*causes*
	Each with *cause*, *title*, *proved*, its number of *jobs*, and *advice*.

*trials*
	Each *change* that was run, with the number of *jobs_differing* after it.

*notes*
	Sentences on what was left out or is in doubt.

# EXIT STATUS

0 if the two agree, 3 if they differ for known causes, and 4 if something is
unexplained. 1 is for bad input or a failure, and 2 for a bad command line.

# SEE ALSO

*parley*(1), *parleyd*(8)
