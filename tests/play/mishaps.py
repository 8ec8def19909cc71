"""What the processes of `test_mishaps` do. Each reports every step that it has finished."""

from fullsteam import BadInput, Match


def play_on(path, report, disk=None):
    """Play a game of bots to its end, or to its first error, on a disk of so many bytes."""
    if disk is not None:
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (disk, disk))
    try:
        with Match.open(path) as match:
            report.send(match.save.now.step)
            while match.step():
                report.send(match.save.now.step)
    except BadInput as error:
        report.send(str(error))


def copy(path, report, disk, to):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (disk, disk))
    with Match.open(path) as match:
        try:
            match.save_as(to)
        except BadInput as error:
            report.send(str(error))


def race(path, report, start):
    """Open the game, wait for the other process, and then try for every step."""
    match = Match.open(path)
    start.wait()
    while not match.outcome:
        try:
            match.step()
            report.send(match.save.now.step)
        except BadInput as error:
            report.send(str(error))
            match.close()
            match = Match.open(path)
    match.close()
