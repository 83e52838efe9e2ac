/** From pooled counts and moments to a model's inputs: scaling, imputation and the rules for small cells. */
@NullMarked
package org.veilsum.learning.features;

import org.jspecify.annotations.NullMarked;
