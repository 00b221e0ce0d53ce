"""What is believed of a team. Part of its rating is form, which fades, and the rest lasts."""

from dataclasses import dataclass

from simcore.models.learning.filter import Belief


@dataclass
class Team(Belief):
    tilt: float = 0.0
    tilt_variance: float = 0.0
    form: float = 0.0  # which the rating includes
    form_variance: float = 0.0
    covariance: float = 0.0  # of the form and the rating

    def move(self, step: float, shrink: float) -> None:
        self.form += self.covariance * step
        self.form_variance -= self.covariance * self.covariance * shrink
        self.covariance *= 1 - self.variance * shrink
        super().move(step, shrink)

    def fade_form(self, kept: float, usual_variance: float) -> None:
        """An Ornstein–Uhlenbeck step: a share of the form is `kept`, and new form comes."""
        lost, fresh = 1 - kept, usual_variance * (1 - kept * kept)
        self.rating -= lost * self.form
        self.form *= kept
        self.variance += lost * (lost * self.form_variance - 2 * self.covariance) + fresh
        self.covariance = kept * (self.covariance - lost * self.form_variance) + fresh
        self.form_variance = kept * kept * self.form_variance + fresh
