/** Single sign-on: a tenant's OpenID provider signs people in to the console, and its JWTs stand in for keys. */
package dev.holdpoint.sso;
