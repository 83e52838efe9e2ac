/** A trained model, with its preprocessing, as an ONNX file. */
@NullMarked
package org.veilsum.study.onnx;

import org.jspecify.annotations.NullMarked;
