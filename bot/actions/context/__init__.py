"""What every action is given: who calls, at which table, with which rights."""
