from statistics import median
from time import perf_counter


def median_seconds(work, repeats=7):
    times = []
    for _ in range(repeats):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return median(times)


def report(what, ratio, target=""):
    print(f"{what:<62}{ratio:8.2f} ×   {target}", flush=True)
