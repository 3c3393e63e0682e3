package dev.holdpoint.call;

import dev.holdpoint.connector.Target;

/** Published after the commit that was to pause a call for a sign-in. */
record SignInAwaited(Call call, Target refused) {}
