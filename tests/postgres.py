"""A throw-away PostgreSQL, a PgBouncer before it, and a relay that counts round trips and cuts connections."""

import os
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from glob import glob
from itertools import count
from pathlib import Path

import psycopg

PASSWORD = "hunter2-of-the-database"
SEARCHED = os.pathsep.join([os.environ.get("PATH", ""), *sorted(glob("/usr/lib/postgresql/*/bin")), "/usr/sbin"])
# Neither server runs as root.
OWNER = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}


def find_program(name):
    return shutil.which(name, path=SEARCHED)


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def format_url(port, database):
    return f"postgresql://muse:{PASSWORD}@127.0.0.1:{port}/{database}?sslmode=disable"


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.02)
    return result


def answers(url):
    with suppress(psycopg.OperationalError), psycopg.connect(url):
        return True
    return False


class Postgres:
    """A server of its own, on a free loopback port. With `durable`, it survives being killed."""

    def __init__(self, *, durable=False):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="muse-postgres-")), find_free_port()
        self._durable, self._numbers, self._processes = durable, count(1), []
        (self.folder / "password").write_text(PASSWORD)
        if OWNER:
            shutil.chown(self.folder, OWNER["user"])
        options = ["-U", "muse", "-A", "password", "--pwfile=password", "--no-sync", "--no-locale", "-E", "UTF8"]
        assert self._spawn("initdb", "-D", "data", *options).wait() == 0, (self.folder / "log").read_text()
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self._processes:
            process.send_signal(3 if process is self._server else 15)
            process.wait()
        shutil.rmtree(self.folder)

    def _spawn(self, program, *arguments):
        with open(self.folder / "log", "a") as log:
            argv = [find_program(program), *arguments]
            self._processes.append(subprocess.Popen(argv, cwd=self.folder, stdout=log, stderr=log, **OWNER))
        return self._processes[-1]

    def start(self):
        fsync = "on" if self._durable else "off"
        options = ["-p", str(self.port), "-h", "127.0.0.1", "-k", "", "-c", f"fsync={fsync}"]
        self._server = self._spawn("postgres", "-D", "data", *options)
        wait_until(lambda: answers(format_url(self.port, "postgres")))

    @contextmanager
    def offering_tls(self, certificate):
        """Offer TLS inside the block, with a certificate made by trustme."""
        certificate.private_key_and_cert_chain_pem.write_to_path(path := self.folder / "data" / "server.pem")
        path.chmod(0o600)
        if OWNER:
            shutil.chown(path, OWNER["user"])
        self._switch_tls(True)
        yield
        self._switch_tls(False)

    def _switch_tls(self, on):
        with psycopg.connect(url := format_url(self.port, "postgres"), autocommit=True) as connection:
            for setting in ("ssl_cert_file = 'server.pem'", "ssl_key_file = 'server.pem'", f"ssl = {on}"):
                connection.execute(f"ALTER SYSTEM SET {setting}")
            connection.execute("SELECT pg_reload_conf()")
        wait_until(lambda: bool(answers(url.replace("disable", "require"))) == on)

    def crash(self):
        """Stop it at once, with no checkpoint."""
        self._server.send_signal(3)
        self._server.wait()

    def create_database(self):
        """The address of an empty place for Muse's tables. A role with its own schema is quicker than a database."""
        name = f"muse{next(self._numbers)}"
        with psycopg.connect(format_url(self.port, "postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE ROLE {name} LOGIN PASSWORD '{PASSWORD}'; CREATE SCHEMA AUTHORIZATION {name}")
        return format_url(self.port, "postgres").replace("//muse:", f"//{name}:")

    def start_pooler(self, url):
        """The address of a PgBouncer in transaction mode, with two server connections, before `url`."""
        port, user = find_free_port(), url.split("//")[1].partition(":")[0]
        (self.folder / f"{port}.users").write_text(f'"{user}" "{PASSWORD}"\n')
        (self.folder / f"{port}.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={self.port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
            f"listen_port = {port}\nunix_socket_dir =\nauth_type = plain\nauth_file = {port}.users\n"
            "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
            "server_reset_query_always = 1\n"
        )
        self._spawn("pgbouncer", f"{port}.ini")
        pooled = url.replace(f":{self.port}/", f":{port}/")
        wait_until(lambda: answers(pooled))
        return pooled


class Relay:
    """Passes connections on to a port of this machine. A round trip is a reply that follows something sent."""

    def __init__(self, url):
        self._target = int(url.split("127.0.0.1:")[1].partition("/")[0])
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = url.replace(f":{self._target}/", f":{self._listener.getsockname()[1]}/")
        self.round_trips = 0
        self.silent = False
        """Whether it takes connections and passes nothing on."""
        self.cut_at = None
        """Cuts when this round trip is answered, or with a half less, when it is asked."""
        self._sockets = []
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._shut(self._listener, *self._sockets)

    def _shut(self, *sockets):
        for each in sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client = self._listener.accept()[0]
                server, asked = socket.create_connection(("127.0.0.1", self._target)), [False]
                self._sockets += [client, server]
                for ends in ((client, server, True), (server, client, False)):
                    threading.Thread(target=self._pass_on, args=(*ends, asked), daemon=True).start()

    def _pass_on(self, source, target, is_question, asked):
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(1 << 16):
                self.round_trips += asked[0] and not is_question
                asked[0] = is_question
                if self.cut_at == self.round_trips + is_question / 2:
                    self.cut_at = None
                    break
                if not self.silent:
                    target.sendall(data)
        self._shut(source, target)
