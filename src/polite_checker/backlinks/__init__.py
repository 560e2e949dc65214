"""Whether an article still links to a target: judgement only, with no I/O."""
