"""Signals have their usual handlers, and reach the main thread from another."""

import signal
import threading

print([str(signal.getsignal(number)) for number in range(1, 32)])
print(signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1]))
main = threading.main_thread()
threading.Thread(target=signal.pthread_kill, args=(main.ident, signal.SIGUSR1)).start()
print(signal.sigwait([signal.SIGUSR1]), main.native_id == threading.get_native_id())
