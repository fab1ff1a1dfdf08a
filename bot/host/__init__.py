"""What a host runs: the command line, the process, its upkeep and the doctor."""
