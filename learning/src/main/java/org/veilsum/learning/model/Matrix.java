package org.veilsum.learning.model;

/** A view of part of an array as a matrix: element (i, j) is at {@code offset + i * rowStep + j * columnStep}. */
record Matrix(float[] data, int offset, int rowStep, int columnStep) {
    /** Rows of {@code width} adjacent elements. */
    static Matrix of(float[] data, int offset, int width) {
        return new Matrix(data, offset, width, 1);
    }

    Matrix transposed() {
        return new Matrix(data, offset, columnStep, rowStep);
    }

    /** Copies the top left corner of this matrix to that of {@code target}. */
    void copyTo(Matrix target, int rows, int columns) {
        for (int i = 0; i < rows; i++) {
            int from = offset + i * rowStep;
            int to = target.offset + i * target.rowStep;
            if (columnStep == 1 && target.columnStep == 1) {
                System.arraycopy(data, from, target.data, to, columns);
            } else {
                for (int j = 0; j < columns; j++) {
                    target.data[to + j * target.columnStep] = data[from + j * columnStep];
                }
            }
        }
    }
}
