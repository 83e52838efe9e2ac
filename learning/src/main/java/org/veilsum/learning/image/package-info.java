/** Images as table rows, read from IDX files and from folders of PNG or JPEG files. */
@NullMarked
package org.veilsum.learning.image;

import org.jspecify.annotations.NullMarked;
