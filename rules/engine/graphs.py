"""Searches of a directed graph, which is given as a function from a node to its successors."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

N = TypeVar("N", bound=Hashable)
Successors = Callable[[N], Iterable[N]]


def reachable(starts: Iterable[N], successors: Successors[N]) -> dict[N, int]:
    """Each node that can be reached, with the fewest edges that it takes."""
    distances = dict.fromkeys(starts, 0)
    queue = list(distances)
    for node in queue:
        for following in successors(node):
            if following not in distances:
                distances[following] = distances[node] + 1
                queue.append(following)
    return distances


def components(starts: Iterable[N], successors: Successors[N]) -> Iterator[list[N]]:
    """The strongly connected components, each after all of those that it leads to.

    This is Tarjan's method without recursion, since a route may be thousands of nodes long.
    """
    lowest: dict[N, float] = {}
    open_nodes: list[N] = []

    def opened(node: N) -> tuple[N, int, Iterator[N]]:
        lowest[node] = place = len(open_nodes)
        open_nodes.append(node)
        return node, place, iter(successors(node))

    for start in starts:
        route = [] if start in lowest else [opened(start)]
        while route:
            node, place, rest = route[-1]
            for following in rest:
                if following not in lowest:
                    route.append(opened(following))
                    break
                lowest[node] = min(lowest[node], lowest[following])
            else:
                route.pop()
                if lowest[node] < place:
                    lowest[route[-1][0]] = min(lowest[route[-1][0]], lowest[node])
                    continue
                component = open_nodes[place:]
                del open_nodes[place:]
                lowest.update(dict.fromkeys(component, float("inf")))
                yield component
