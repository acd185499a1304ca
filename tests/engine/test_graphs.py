from hypothesis import given
from hypothesis import strategies as st

from rules.engine.graphs import components, reachable

NODES = range(8)


@given(st.sets(st.tuples(st.sampled_from(NODES), st.sampled_from(NODES))))
def test_components_are_the_nodes_that_reach_each_other_and_come_last_first(edges):
    def successors(node):
        return [end for start, end in edges if start == node]

    reaches = {node: set(reachable([node], successors)) for node in NODES}
    done = set()
    for component in components(NODES, successors):
        first = component[0]
        assert set(component) == {node for node in reaches[first] if first in reaches[node]}
        done |= set(component)
        assert reaches[first] <= done
    assert done == set(NODES)


def test_a_long_route_needs_no_recursion():
    assert len(next(components([0], lambda node: [(node + 1) % 5000]))) == 5000
