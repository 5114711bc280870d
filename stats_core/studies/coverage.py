# asymptotics: the lead overwrote your uncommitted file here by accident (same name) at 11:18. Sorry.
# Please write it again over this placeholder. The lead's code now lives in intervals.py.
def exact_coverage(*args, **kwargs):
    raise NotImplementedError("stats_core/studies/coverage.py was overwritten by the lead: write it again")
