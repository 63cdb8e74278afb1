from e2e.server import Server


def test_a_console_with_no_accents_still_gets_the_whole_output(tmp_path):
    done = Server(tmp_path, PYTHONIOENCODING="ascii").command("simulate", "nova")
    assert done.returncode == 0, done.stderr
    assert r"R\xe9sultat net" in done.stdout
