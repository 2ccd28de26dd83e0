parley(1)

# NAME

parley - negotiate an HTCondor pool's ads, and inspect groups and priorities

# SYNOPSIS

*parley* _COMMAND_ [_OPTION_]... [_OPERAND_]...

*parley* *--help* | *--version*

# DESCRIPTION

*parley* matches idle jobs to slots as HTCondor's negotiator does, from the same
configuration and from the dumps that HTCondor's tools print. *parleyd*(8) does
so at regular intervals.

Results go to standard output; warnings and errors go to standard error.

# OPTIONS

Options take one dash or two and may stand anywhere after the command; *--* ends
them. They may be abbreviated, but scripts should spell them out.

These mean the same in every command that takes them:

*--config* _FILE_
	The configuration. Without it, *CONDOR_CONFIG* and then HTCondor's usual
	places are tried.

*--local-name* _NAME_
	Let knobs prefixed with _NAME_. override the others.

*--now* _EPOCH_
	The time that the command and its expressions see, in seconds since 1970.

*--json*
	Print JSON.

*--help*
	List the command's options.

# COMMANDS

## parley cycle --slots FILE --jobs FILE

Runs one negotiation cycle and prints the groups and the matches. Ad files may
be in any format of *parley ads*, and one of them may be *-*, standard input.
_docs/ad-files.md_ says which files are accepted.

*--slots* _FILE_
	What *condor_status -long* prints. Claimed slots give each submitter's and
	each group's current use.

*--jobs* _FILE_
	What *condor_q -allusers -long* prints. Idle jobs are the requests; idle and
	running jobs together are the demand. Jobs of the scheduler, local and grid
	universes need no slot, and are left out.

*--priorities* _FILE_
	What *condor_userprio -long -modular* prints. Its values win over stored
	ones.

*--submitters* _FILE_
	What *condor_status -submitters -long* prints. Jobs whose submitter has no ad
	there are not matched. Without it, the submitter ads are made up from the
	jobs.

*--db* _FILE_
	Take priorities from this database, and store the cycle in it. Without this
	option nothing is stored.

*--plain-pslots*
	Match a partitionable slot only once unless it has a consumption policy, as
	a live pool does. Otherwise it is carved by each job's *Request* attributes
	until it is full.

*--grants*
	Decide as *parleyd* does when every schedd takes grants. A partitionable slot
	is carved for several jobs, but only for those of one submitter, and no match
	passes a hard quota or a ceiling.

*--grants-at* _SCHEDD_
	Do the same only for the jobs whose *GlobalJobId* names this schedd. It can be
	repeated. Other jobs are matched as with *--plain-pslots*.

*--matches*
	List each match instead of each submitter's count.

*--metrics* _FILE_
	Write the metrics that *parleyd* would serve to Prometheus.

With *--json* the result is an object with these keys:

*matches*
	In the order made, each with *job*, *submitter*, *group*, *slot*, *partition*,
	*preempts* (the displaced submitter, or null), *victims* (their slots) and, where known, *schedd*.

*groups*
	Each with *name*, *quota*, *subtree_quota*, *requested*, *allocated*,
	*in_use* and *sort_key*. The root is *<none>*. *allocated* and *sort_key*
	are those of the first allocation round; *in_use* is the weighted use after
	the cycle. *dominant_share* is the largest fraction that it holds of any
	resource. *resources* has, for each resource, *allocated*, *available*, *pending*,
	*reserved* and *preempted_seconds*, in the ads' units. *caps* has the *limit*
	and what is *held* of each capped resource. *tag* is _starved_, _over quota_ or
	null, as in the table. The key *starved* is a wider test than that tag: it leaves the
	quota out, so it is also true of a group that is over its quota but short of its allocation.

*partitions*
	Each with *name*, *slots*, its own *slot_weight* or null, and its *groups* and
	*order*. Without *PARLEY_PARTITIONS* the list is empty, and every match is in
	*default*.

*reservations*
	Those left after the cycle, each with *job*, *submitter*, *group*, *slot*,
	*created*, *expires* and *start* (the latest time at which the job will fit,
	or null if that is not known).

*policy*
	The *version*, *fair_share* and *preemption* in force.

*order*
	The groups in the first round's order of negotiation.

*idle_by_reason*
	How many jobs stay idle, by the codes of *parley why*.

*seconds*, *phase_seconds*
	The wall time of *read*, *negotiate* and *commit*; and the same in finer
	phases.

*divisive_attribute*
	If few jobs are alike, which slows a cycle, the attribute in which they
	differ most; else null.

## parley why [JOB]

Tells why _JOB_ is idle: the reason with its figures, whatever else holds it, the
slots left after each clause and limit, and changes that would start it. _JOB_ is
*12.0*, or _SCHEDD_*#12.0* if several schedds have that id. *12* means one idle job
of the cluster, which over files is the first. Without a job, the command counts
the idle jobs by reason. It stores nothing.

Without files it asks the live pool. _docs/why.md_ says who answers then, and how
to read an answer. It takes *--slots*, *--jobs*, *--priorities*, *--submitters*,
*--plain-pslots*, *--grants* and *--grants-at* like *parley cycle*. It takes *--db*
too, but only reads the database.

*--group* _NAME_
	Go step by step from the group's configured quota to its use.

*--submitter* _NAME_
	Show the submitter's priority, share, use, limits and idle jobs by reason.
	Its group and its domain may be left out.

*--pool*
	Show which cores, memory and GPUs stand idle, and why.

*--at* _DATE_
	Answer from the database, as the last cycle at or before that time did. This
	needs a job, and no ads. The JSON adds *time*, *since*, *priority*, *inferred*
	and *notes*. See _docs/history.md_.

The JSON for a job has *job*, *reason*, *detail*, *funnel*, *notes* and these
lists:

*obstacles*
	Each has a *reason*, a *subject*, a *detail* and its *figures*. One that is
	*hidden* shows only once those before it are lifted. Here the reason can also
	be *jobs_ahead*: other idle jobs would take what the job needs.

*suggestions*, *partial_suggestions*
	Sentences for the changes that start the job, and for those that only help.

*remedies*
	The same for programs. Each has its *text*, whether it *starts* the job, and
	*changes* with a *kind*, a *name* and a *value*. A change to a cap names its
	*resource*, and one to a partition's quota its *partition*.

*partitions*
	The *name* of each partition that suits the job, with the *reason* and the
	*detail* there.

For a group the JSON has *steps*, and for the pool *resources*, each with its
*causes*. Without a subject it has *reasons*; for a submitter also *priority*,
*share*, *use*, *ceiling*, *floor*, *hard_quotas* and *caps*. For a group or a
submitter, *partitions* has the same for each partition. An answer of *parleyd* adds
*negotiator*, and the *time* of its cycle.

The codes are stable, but more may be added:

*matched*, *not_idle*
	With the first, the job gets a slot in this cycle. With the second, it is
	running, held or done. A held job's *HoldReason* is shown.

*excluded*
	A job or submitter constraint leaves it out, its submitter's ad has
	*SkipMatchmaking*, or its universe needs no slot.

*never_fits*, *pool_busy*
	With the first, no slot would match the job even in an empty pool. With the
	second, some slot would, but none has room now.

*one_match_a_cycle*
	A partitionable slot has room, but has had its match. The schedd that got it
	may fill the rest, and the next cycle offers what is left.

*draining*, *offline*, *shutting_down*, *slot_constraint*
	The only slots that would suit it are draining, offline, about to shut down,
	or left out by *NEGOTIATOR_SLOT_CONSTRAINT*. A job also has *offline* if it was
	matched to an offline slot, even if other slots would suit it. Such a match
	starts no job, but asks for the machine to be woken.

*other_schedd*, *address_family*
	The only slots that would suit it are partitionable ones that another schedd
	has claimed, or have only IPv6 while its schedd has only IPv4, or the reverse.

*group_quota*, *ceiling*, *fair_share*, *concurrency_limit*
	A slot has room, and this limit holds the job back.

*resource_cap*
	A slot has room, but the job would take its group, or a group above it, past
	a *PARLEY_GROUP_MAX* knob. The subject is the resource.

*job_prio*
	A slot has room, but under *USE_GLOBAL_JOB_PRIOS* the turns that could give it
	were only for jobs of a higher *JobPrio*. This can last from cycle to cycle.

*awaits_reservation*, *reserved_for_other*
	With the first, a slot is being kept for this job. With the second, the slots
	that have room are being kept for other jobs.

*spread*
	Its *SpreadBy* rules out the slots with room, or makes no sense. If both a
	spread and a reservation refuse slots, the reason is that of the slot which the
	job ranks best.

*no_slots*
	There are no slot ads at all. The pool is empty, or its ads went missing.

*evaluation_limit*
	An expression that judges it takes too long to evaluate, or its
	submitter's jobs have together spent their allowance of steps for the cycle.

*next_cycle*
	A slot has room, but the cycle ended before the job was offered it, or the
	match did not reach the job's schedd.

## parley whatif --set NAME=VALUE...

Runs one cycle under the configuration as it is and one as it would be, and shows
the groups, submitters and reasons that differ. It stores nothing. Like *parley
why* it takes *--slots*, *--jobs*, *--priorities*, *--submitters*,
*--plain-pslots*, *--grants*, *--grants-at* and *--db*.

Without files it fetches the live pool, like *parley snapshot*, and takes the
present configuration from the running negotiator. _docs/configuration.md_ has the
details, and says what *--config* and *--local-name* do then.

*--set* _NAME_=_VALUE_
	Change a knob. More changes may follow, and *$(*_NAME_*)* is the old value.

*--with* _FILE_
	Compare with this other configuration.

The JSON has *matches*, and lists of *groups*, *shares* (dominant shares and
reservations), *partitions* (a group in a partition), *caps*, *submitters* and
*reasons*, each with *name*, *changed*, *before*
and *after*. Its *notes* name each change that one cycle cannot show.

## parley simulate [NAME=VALUE]...

Replays past jobs on the pool's slots, under the configuration as it is and, if
a change is given, as it would be. It shows use and waits by group, submitter and
size of job, beside what really happened. It stores nothing, and equal inputs
give equal output. _docs/simulation.md_ says what is modelled.

Without files it fetches the slots, the schedds' histories, the factors and the
knobs, as *parley whatif* fetches the pool. It takes *--set* and *--with* like that
command, and *--grants* and *--grants-at* like *parley cycle*.

*--slots* _FILE_
	What *condor_status -long* prints. The jobs that it shows are taken away.

*--history* _FILE_
	What *condor_history -long* prints, or a schedd's history file. Repeat it for
	more files.

*--priorities* _FILE_
	What *condor_userprio -long* prints. Only factors, ceilings and floors are
	taken from it.

*--html* _FILE_
	Also write a report with charts, which needs no other file.

*--starts* _FILE_
	Also write a line of JSON for each start of a job, with *run*, *job*,
	*submitter*, *slot*, *submitted*, *start*, *end* and *cut_short*. The slot of
	a job on a dynamic slot is the parent.

The JSON has *runs*, as it is and then as changed, and *recorded*, which is null
if no job tells its start. Each of these has *makespan*, *idle_cores*,
*idle_gpus*, and lists of *groups*, *submitters* and *sizes*. It and each entry of
its lists has *name*, *jobs*, *finished*, *weight_seconds*, *mean_use*, *peak_use*,
*mean_wait*, *median_wait*, *p95_wait*, *runs_cut_short* and *lost_core_seconds*.
Times are in seconds, and a wait is null if no job started.

A run also has *cycles*, *starts*, *matched_starts* and *unfinished*, and its groups
have a *quota*. Like *left_out* and *assumed*, *unfinished* lists causes, each with
*cause*, *jobs* and *examples*. The *notes* name the changes that are not modelled.

## parley snapshot DIR

Saves the pool at *COLLECTOR_HOST* as _slots.ads_, _jobs.ads_, _priorities.ads_,
_submitters.ads_ and _negotiator.conf_ in _DIR_. The last of these holds the knobs
that decide matches. The command prints the *parley cycle* command that replays
them. It needs only READ rights, and works beside either negotiator.

Each file is replaced in one step, and only its owner can read it. If no collector
answers, nothing is written. _docs/try-it.md_ says what happens if another daemon
does not answer.

With *--json* the result has the counts *slots*, *jobs* and *accounts*, the time
*now*, the words of the command as *replay*, and the *warnings*.

## parley check

Reports what is wrong or suspect in the configuration, each finding with its
file, line and a suggested fix. An error is a value that *parleyd* refuses, and
gives the exit status 1. All other findings are warnings, such as a misspelt knob
or a quota for an unknown group. _docs/checking.md_ lists them.

*--slots* _FILE_, *--jobs* _FILE_, *--submitters* _FILE_
	The pool's ads, as for *parley cycle*. Each attribute that an expression
	reads must then be in them, or be one of HTCondor's usual ones. The slots also
	show which resources exist, and whether each partition gets any.

*--strict*
	Exit with status 1 for warnings too.

With *--json* the result has the counts *errors* and *warnings*, and a list
*findings*. Each has *severity*, *file*, *line*, *column*, *knob*, *message* and
*fix*; what is not known is null.

## parley history

Lists the matches that *parleyd* and *parley cycle --db* have made, oldest
first, each with its submitter's priority at the time and the jobs that it
preempted. *PARLEY_HISTORY_DAYS* and *PARLEY_HISTORY_MAX_SIZE* bound the record.

*--db* _FILE_
	The database; by default *PARLEY_DATABASE_FILE*.

*--since* _DATE_, *--until* _DATE_
	The period, as for *parley usage*.

*--submitter* _NAME_
	Only this submitter's. The domain may be left out.

*--group* _NAME_
	Only those of this group and its subgroups.

*--slot* _NAME_
	Only those on this slot or machine, in any letter case. A dynamic slot
	stands for the slot that it was carved from.

*--partition* _NAME_
	Only those in this partition.

*--job* _JOB_
	Only those of this job or cluster.

The JSON has *matches*, each as in *parley cycle* with *time* and *priority*,
and *notes*. Where Parley had to infer a job's id, that id is in *probable_job*;
see _docs/history.md_.

## parley usage

Reports how much slot weight, and how much of each resource, was held in a period.
It compares the slot weight with the quota of the time. A group is compared
together with its subgroups, and a submitter is compared with its group's quota.
_docs/usage.md_ has the units, and says how exact the report is.

Gaps, which are long times without a cycle, are listed below the table. A *~* marks
the percentages that they make uncertain. If the whole period is a gap, a use of
zero is shown as *-* and not as 0%. JSON has *gaps*, each with *first* and *last*.
JSON and CSV have *fraction_in_gaps*.

*--db* _FILE_
	The database; by default *PARLEY_DATABASE_FILE*.

*--since* _DATE_, *--until* _DATE_
	The period, which does not include its end. A date is in UTC: *2026-03*, *2026-03-01*,
	*2026-03-01T14:00*, or seconds since 1970.

*--by* *group*|*submitter*
	The default is *group*.

*--per* *day*|*month*
	Report each day or month of the period, in UTC. CSV gets a first column
	*period*, and JSON a list *series*.

*--partition* _NAME_
	Report only what was held in this partition, in its weight and against its
	quotas. Without this option, use is also shown against each cap; JSON then has
	*cap_seconds*, and lists the period's *partitions*.

*--csv*
	Print CSV. A name that a spreadsheet would run as a formula gets a leading
	apostrophe.

## parley groups

Shows the tree of groups as of the last stored cycle: quota, demand, allocation,
use, the value of *GROUP_SORT_EXPR*, the place in the order, and which groups
are starved or over quota. Below are the resources that each holds or waits for, the caps, the
reservations, and a tree for each partition. The JSON has the *groups*, *order*
and *partitions* of *parley cycle*.

*--db* _FILE_
	The database; by default *PARLEY_DATABASE_FILE*.

## parley userprio

Shows submitters' priorities and usage, or changes a submitter's settings. It
may be used while *parleyd* runs. _docs/accounting.md_ has the rules.

*--db* _FILE_
	The database; by default *PARLEY_DATABASE_FILE*.

*-setfactor* _NAME_ _X_
	Set the priority factor, 1 or more.

*-setceil* _NAME_ _N_
	Set the most slot weight that _NAME_ may hold; -1 for no limit.

*-setfloor* _NAME_ _N_
	Serve _NAME_ before others until it holds this slot weight; 0 for no floor.

*--until* _DATE_
	Make what is set a lease: the first cycle from _DATE_ on puts the present
	value back. The date is written as for *parley usage*, so a day means its
	start in UTC. A setting that has a lease already is refused.

*-cancelfactorlease* _NAME_, *-cancelceilinglease* _NAME_, *-cancelfloorlease* _NAME_
	End a lease now. If you set a new one with *--until* in the same command, that
	replaces it.

Leases are listed below the table. In JSON each submitter has *leases*, with
*until* and *then* for its *factor*, *ceiling* or *floor*.

## parley backup FILE

Writes a consistent copy of the database to _FILE_, in one step, even while
*parleyd* runs. It replaces no file but an earlier backup, and refuses a damaged
database.

*--db* _FILE_
	The database; by default *PARLEY_DATABASE_FILE*.

## parley db import|export|backup|restore FILE

*backup* is the same as *parley backup*. *restore* puts such a backup in place of
the database, and keeps the old database as _NAME_*.replaced-1*. *parleyd* must be
stopped for that.

*import* and *export* move priorities, factors, ceilings, floors and usage between the database and
_FILE_, which has the format of HTCondor's *Accountantnew.log*; *-* is standard
input or output.

*import* leaves _FILE_ as it is. An unfinished last line or transaction is
dropped with a warning; other damage is refused with its place.

*export* replaces _FILE_ in one step. Run by root, it gives _FILE_ to the owner
of its folder. *condor_negotiator* must not be running on that file.

*--db* _FILE_
	The database; by default *PARLEY_DATABASE_FILE*.

*--force*
	Let *import* replace the accounts that the database already has.

## parley eval EXPR...

Prints the value of each ClassAd expression as a literal, one a line. A word
that begins with one dash is taken as an expression, unless it is exactly an
option's name. User maps
come from the configuration, if there is one.

*--ad* _FILE_
	The ad that *MY* stands for.

*--target* _FILE_
	The ad that *TARGET* stands for.

*--lines* _FILE_
	Evaluate each line of _FILE_; *-* is standard input. A line that does not
	parse prints a line starting *syntax error*, and the rest still run.

## parley ads FILE

Converts, filters or prints a file of ads. The file's format is recognised from
its content; *-* is standard input.

*--to* _FORMAT_
	*long* (the default), *new*, *json*, *jsonl* or *xml*.

*-constraint* _EXPR_
	Keep only the ads for which _EXPR_ is true. May be repeated.

*-attributes* _A_,_B_
	Keep only these attributes.

*-af* _ATTRIBUTE_...
	Print a line per ad, with the values of the attributes or expressions that
	follow _FILE_.

## parley config NAME...

Prints each name's expanded value as the negotiator sees it, or *Not defined:*
_NAME_.

*-v*
	Also show the file and line that set each value.

*--dump*
	Print all that is set, or only the names that contain a _NAME_.

# ENVIRONMENT

*CONDOR_CONFIG*
	The main configuration file, or *ONLY_ENV* for none.

*\_CONDOR\_*_NAME_
	Overrides the knob _NAME_.

# EXIT STATUS

0 for success, 1 for bad input or a failure, 2 for a bad command line.

# EXAMPLE

```
condor_status -long > slots.ads
condor_q -global -allusers -long > jobs.ads
condor_userprio -long -modular > priorities.ads
parley cycle --slots slots.ads --jobs jobs.ads --priorities priorities.ads
```

# SEE ALSO

*parleyd*(8), *parley-compare*(1), *parley-knobs*(5)

Names such as _docs/why.md_ are pages of Parley's manual, which is installed in
_share/doc/parley_. Its contents are in _docs/README.md_, and _docs/glossary.md_
defines the terms.
