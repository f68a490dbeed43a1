#import "Pool.h"

typedef NS_ENUM(NSInteger, Size) { Small, Large };

@interface Pool () <Lender>
@property (nonatomic, copy) void (^done)(BOOL);
- (void)clear;
@end

/// Holds things.
@implementation Pool

static int twice(int n) { return 2 * n; }

- (void)give:(id)item count:(int)n {
  [items addObject:item]; // EDIT
}

@end
