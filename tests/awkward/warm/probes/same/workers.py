"""Both ways of starting a worker find the script again."""

import multiprocessing

if __name__ == "__main__":
    for method in "fork", "spawn":
        worker = multiprocessing.get_context(method).Process(target=print, args=(method,))
        worker.start()
        worker.join()
