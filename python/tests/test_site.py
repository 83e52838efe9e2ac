"""The package against a scripted site."""

import socket
import struct
import tempfile
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import safetensors.numpy

import veilsum
import veilsum.flower
from veilsum._site import Site
from veilsum._wire import Array, Channel


class SiteTest(unittest.TestCase):
    def setUp(self) -> None:
        near, self.far = socket.socketpair()
        self.addCleanup(near.close)
        self.addCleanup(self.far.close)
        self.channel, self.agent = Channel(near), Channel(self.far)
        self.model: dict[str, Array] = {"w": np.zeros(2)}

    def site(self, *script: str) -> Site:
        self.agent.send("study", {"site": "north", "setting:rounds": "2", "setting:l2": "1.0E-5"}, {})
        for kind in script:
            self.agent.send(kind, {"round": "2"}, {"w": np.ones(2)})
        return Site(self.channel, lambda: self.model, self.model.update, [])

    def test_a_message_is_a_safetensors_file_whatever_the_layout_of_its_arrays(self) -> None:
        tensors: dict[str, Any] = {
            "transposed": np.arange(6, dtype=np.float32).reshape(2, 3).T,
            "big-endian": np.arange(3, dtype=">i8"),
            "scalar": np.float16(1.5),
            "empty": np.zeros((0, 4)),
            "flags": np.array([True, False]),
        }
        self.channel.send("start", {}, tensors)
        (length,) = struct.unpack("<Q", self.far.recv(8))
        read = safetensors.numpy.load(self.far.recv(length, socket.MSG_WAITALL))
        self.channel.send("start", {}, tensors)
        for got in read, self.agent.receive().tensors:
            for name, tensor in tensors.items():
                self.assertEqual(got[name].shape, tensor.shape)
                np.testing.assert_array_equal(got[name], tensor)

    def test_a_flower_client_may_keep_the_arrays_that_it_is_given(self) -> None:
        self.agent.send("study", {"site": "north", "setting:rounds": "2"}, {})
        for number, kind in enumerate(["train", "train", "done"], 1):
            self.agent.send(kind, {"round": str(number)}, {"0": np.full(500, number)})
        client = mock.Mock(spec=["get_parameters", "fit"])
        client.get_parameters.return_value = [np.zeros(500)]
        client.fit.side_effect = lambda parameters, config: (parameters, 30, {"train_loss": 0.5, "note": "text"})
        with mock.patch.object(Channel, "open", return_value=self.channel):
            final = veilsum.flower.run("folder", client)
        seen = [(call.args[0][0][-1], call.args[1]["server_round"]) for call in client.fit.call_args_list]
        self.assertEqual((seen, final[0][-1]), ([(1, 1), (2, 2)], 3))
        self.agent.receive()
        self.assertEqual(self.agent.receive().fields["loss"], "0.5")

    def test_a_type_with_no_mean_is_named(self) -> None:
        with self.assertRaisesRegex(TypeError, "tensor 'classes' is <U1"):
            self.channel.send("start", {}, {"classes": np.array(["a"])})

    def test_a_trainer_that_does_not_report_sends_no_scores(self) -> None:
        with self.site("train", "evaluate", "done") as site:
            for _ in site.rounds():
                site.submit(30, float("nan"))
        self.assertEqual(site.settings, {"rounds": 2, "l2": 1e-5})
        _start, update, evaluation = (self.agent.receive() for _ in range(3))
        self.assertEqual((update.fields["loss"], evaluation.fields["rows"]), ("NaN", "0"))

    def test_a_site_that_has_all_it_needs_only_loads_the_final_model(self) -> None:
        with self.site("done") as site:
            self.assertEqual(list(site.rounds()), [])
            site.report(5, accuracy=1)
        np.testing.assert_array_equal(self.model["w"], [1, 1])

    def test_forgetting_to_submit_is_an_error_and_no_hang(self) -> None:
        with self.assertRaisesRegex(RuntimeError, "submit"), self.site("train") as site:
            list(site.rounds())

    def test_leaving_the_loop_early_is_an_error(self) -> None:
        with self.assertRaisesRegex(RuntimeError, "not finished"), self.site("train") as site:
            next(site.rounds())

    def test_a_folder_that_others_can_open_is_refused(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            with self.assertRaisesRegex(veilsum.SiteError, "no site is waiting"):
                veilsum.connect(folder, self.model, timeout=0)
            Path(folder).chmod(0o770)
            with self.assertRaisesRegex(veilsum.SiteError, "chmod 700"):
                veilsum.connect(folder, self.model)
