import multiprocessing
import os
import threading


def exit_with_parent() -> None:
    """End this child process when its parent ends, even if the parent is killed and cannot say so."""
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
