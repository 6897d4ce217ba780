from dev import build


def test_precompiled_headers_go_when_a_package_of_headers_is_upgraded(commands, tmp_path):
    header = tmp_path / "CMakeFiles/oxide-pch-base.dir/cmake_pch.hxx.pch"
    header.parent.mkdir(parents=True)

    def is_kept(*packages):
        header.touch()
        commands.fake("dpkg-query", "".join(f"echo {package}\n" for package in packages))
        build.drop_stale_headers(tmp_path)
        return header.exists()

    assert is_kept("libc6-dev 2.36-1", "removed-dev")
    assert is_kept("libc6-dev 2.36-1", "new-dev 1")
    assert not is_kept("libc6-dev 2.36-2", "new-dev 1")
    assert is_kept("libc6-dev 2.36-2", "new-dev 1")
