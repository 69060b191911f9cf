import sys

import pytest

from bot.actions.context.workload import Workload
from rules.refusal import Refusal


def test_a_full_server_is_refused_and_no_other():
    workload = Workload()
    for person in range(200):
        workload.admit(person, 1, person)
    with pytest.raises(Refusal, match="Too much is going on here"):
        workload.admit(200, 1, 200)
    workload.admit(200, 2, 201)
    workload.release(0, 1)
    workload.admit(200, 1, 202)


async def test_threads_switch_quickly_only_while_a_long_job_runs():
    workload, usual = Workload(), sys.getswitchinterval()
    async with workload.long_job(1, 1):
        async with workload.long_job(2, 2):
            pass
        assert sys.getswitchinterval() < usual
    assert sys.getswitchinterval() == usual


async def test_a_persons_autocompletes_wait_for_each_other_and_for_nobody_else():
    workload = Workload()
    async with workload.one_at_a_time(1):
        assert workload.one_at_a_time(1).locked()
        assert not workload.one_at_a_time(2).locked()
