/** Progress reports and cancellation of long calls. */
package org.spdi.codec.work;
