/** Selects the coding mode and the layers of an image, and meets its byte budget. */
package org.spdi.codec.internal.encode;
