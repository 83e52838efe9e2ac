"""Logistic regression on one third of scikit-learn's handwritten digits, written as a Flower `NumPyClient` is.

Usage: python train.py FOLDER PART, with PART 0, 1 or 2.
"""

import sys
from typing import Any

import numpy as np
from sklearn.datasets import load_digits
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import log_loss
from sklearn.model_selection import train_test_split

import veilsum.flower
from veilsum import Array

DIGITS = np.arange(10)


class Client:
    def __init__(self, part: int) -> None:
        pixels, labels = load_digits(return_X_y=True)
        self.x, self.x_test, self.y, self.y_test = train_test_split(
            pixels[part::3] / 16, labels[part::3], test_size=0.2, random_state=0
        )
        self.model = SGDClassifier(loss="log_loss", learning_rate="constant", eta0=0.1, random_state=0)

    def get_parameters(self, config: dict[str, Any]) -> list[Array]:
        return [np.zeros((10, 64)), np.zeros(10)]

    def set_parameters(self, parameters: list[Array]) -> None:
        self.model.coef_, self.model.intercept_ = parameters
        self.model.classes_ = DIGITS

    def fit(self, parameters: list[Array], config: dict[str, Any]) -> tuple[list[Array], int, dict[str, Any]]:
        self.set_parameters(parameters)
        for _ in range(config.get("local_epochs", 2)):
            self.model.partial_fit(self.x, self.y, classes=DIGITS)
        return [self.model.coef_, self.model.intercept_], len(self.y), {}

    def evaluate(self, parameters: list[Array], config: dict[str, Any]) -> tuple[float, int, dict[str, Any]]:
        self.set_parameters(parameters)
        loss = log_loss(self.y_test, self.model.predict_proba(self.x_test), labels=DIGITS)
        return loss, len(self.y_test), {"accuracy": self.model.score(self.x_test, self.y_test)}


if __name__ == "__main__":
    veilsum.flower.run(sys.argv[1], Client(int(sys.argv[2])), buffers=[])
