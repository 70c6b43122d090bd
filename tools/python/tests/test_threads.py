"""Calls that overlap, forks and exits. Each runs in a process of its own, in case it hangs."""

import pytest


@pytest.mark.parametrize("delay", [0, 0.01, 0.03, 0.1])
def test_two_threads_explore_one_store(script, tmp_path, delay):
    found = script(
        f"""
        from concurrent.futures import ThreadPoolExecutor
        lastpeg.set_threads(4)
        def explore(delay):
            time.sleep(delay)
            return lastpeg.explore(store={str(tmp_path / "store")!r}).solutions
        print(*ThreadPoolExecutor().map(explore, [0, {delay}]))
        """
    )
    assert found.split() == ["40861647040079968"] * 2


def test_ctrl_c_ends_a_call_that_waits_behind_another(script):
    found = script(
        """
        lastpeg.set_threads(1)
        threading.Thread(target=lambda: accordion.simulate(10**15), daemon=True).start()
        time.sleep(0.3)
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            accordion.simulate(10**15)
        except KeyboardInterrupt:
            print("stopped")
        """
    )
    assert found == "stopped\n"


def test_the_interpreter_exits_quietly_while_daemon_threads_are_in_calls(script):
    found = script(
        """
        class SlowToGo:
            def __del__(self, sleep=time.sleep):
                sleep(0.3)
        def ask_for_ever():
            while True:
                accordion.solve("7C 7H")
        lastpeg.set_threads(2)
        for work in [ask_for_ever] + [lambda: accordion.simulate(10**15)] * 3:
            threading.Thread(target=work, daemon=True).start()
            time.sleep(0.05)
        sys.modules["slow"] = SlowToGo()
        """
    )
    assert found == ""


@pytest.mark.parametrize("threads", [1, 2])
def test_a_fork_while_a_table_is_built_blocks_neither_process(script, tmp_path, threads):
    found = script(
        f"""
        import warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        lastpeg.set_threads({threads})
        solver = lastpeg.Solver(cache={str(tmp_path)!r})
        builder = threading.Thread(target=solver.labelled, args=(3, 1))
        builder.start()
        while builder.is_alive() and not os.listdir({str(tmp_path)!r}):
            time.sleep(0.001)
        time.sleep(0.05)
        if (child := os.fork()) == 0:
            signal.alarm(60)
            print(solver.labelled(0, 1).solutions[0], flush=True)
            os._exit(0)
        builder.join()
        print(os.waitpid(child, 0)[1])
        """
    )
    assert found.split() == ["40861647040079968", "0"]
