import gc
import sys
import weakref

import pytest

from yacht_site.server.daphne.collector import collect_if_grown


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def garbage():
    gc.disable()
    yield weakref.ref(Knot())
    gc.enable()


def test_nothing_is_collected_while_memory_stays_level(garbage):
    collect_if_grown(sys.getallocatedblocks())
    assert garbage() is not None


def test_garbage_is_collected_once_memory_has_grown(garbage):
    collect_if_grown(sys.getallocatedblocks() // 2)
    assert garbage() is None
