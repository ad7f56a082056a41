"""The Ancestry page: why the run went the way it did, one question at a time."""
