"""All that works on the session in the background. Widgets and lessons call the same ones."""

from gadesk.gui.services.ancestry_worker import AncestryWorker
from gadesk.gui.services.comparer import Comparer
from gadesk.gui.services.outlook_worker import OutlookWorker
from gadesk.gui.services.playback import Playback
from gadesk.gui.services.rebreeder import Rebreeder
from gadesk.gui.services.trial_opener import TrialOpener


class Services:
    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self.comparer = Comparer(playback)
        self.opener = TrialOpener(playback)
        self.rebreeder = Rebreeder(playback)
        self.ancestry_worker = AncestryWorker(playback)
        self.outlook_worker = OutlookWorker(playback)

    @property
    def settled(self) -> bool:
        """Whether everything asked for has been done."""
        busy = (
            self.comparer.busy
            or self.opener.busy
            or self.rebreeder.busy
            or self.ancestry_worker.busy
        )
        return self.playback.settled and not busy

    def shut_down(self) -> None:
        for service in (
            self.playback,
            self.comparer,
            self.opener,
            self.rebreeder,
            self.ancestry_worker,
            self.outlook_worker,
        ):
            service.shut_down()
