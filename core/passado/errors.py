"""The errors that Passado raises on purpose. Each message is fit to show to a GM."""


class PassadoError(Exception):
    """Something that the user can understand and put right."""


class Refused(PassadoError):
    """The rules do not allow this now. Nothing has changed."""


class BadFile(PassadoError):
    """A file cannot be read or written. The message names the file and the cause."""


class DamagedFile(BadFile):
    """A fight file that cannot be read whole. Some of it may still be saved."""


class FileBusy(BadFile):
    """Another program has a fight file locked. Trying again later may work."""
