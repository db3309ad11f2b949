"""The phone rings: a whole job, rolled from tables whose rows fit one another."""
