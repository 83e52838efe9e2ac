/** What a running party shows its operator: one status, as text, JSON, Prometheus metrics and a health check. */
@NullMarked
package org.veilsum.app.status;

import org.jspecify.annotations.NullMarked;
